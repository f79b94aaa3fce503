{#
    "lower" or "upper": how the catalog spells a name that has no quotes. None if it keeps the name as it is.
    `part` is database, schema or identifier, for dbt's quoting config.
#}
{% macro name_case(part=none) %} {{ return(outstage.dialect("name_case")(part)) }} {% endmacro %}

{# A list of names as the catalog spells them. #}
{% macro stored_names(names, part=none) %} {{ return(outstage.dialect("stored_names")(names, part)) }} {% endmacro %}

{# A schema's or table's name as dbt would create it. dbt refuses to build beside one that differs only in case. #}
{% macro created_name(name, part) %} {{ return(outstage.dialect("created_name")(name, part)) }} {% endmacro %}

{# Why this database cannot be read, if the engine's own answer would be just that it is empty. Otherwise none. #}
{% macro missing_database(database) %} {{ return(outstage.dialect("missing_database")(database)) }} {% endmacro %}

{# A condition: dbt cannot send a statement that holds this name in double quotes. #}
{% macro is_unsendable(name) %} {{ return(outstage.dialect("is_unsendable")(name)) }} {% endmacro %}

{# A select of a database's lasting tables and views: schema_name, identifier and kind. #}
{% macro catalog_tables(database, schemas=none) %}
    {{ return(outstage.dialect("catalog_tables")(database, schemas)) }}
{% endmacro %}

{# catalog_tables, with is_transient for a table that has less protection than its schema allows. #}
{% macro catalog_with_transience(database, schemas) %}
    {{ return(outstage.dialect("catalog_with_transience")(database, schemas)) }}
{% endmacro %}

{# A select of schema_name, for each schema of a database. #}
{% macro catalog_schemas(database) %} {{ return(outstage.dialect("catalog_schemas")(database)) }} {% endmacro %}

{# A select of database_name, for each database that the connection can see. #}
{% macro catalog_databases() %} {{ return(outstage.dialect("catalog_databases")()) }} {% endmacro %}

{# A select of schema_name, for each schema that holds something other than tables and views. #}
{% macro schemas_with_other_objects(database) %}
    {{ return(outstage.dialect("schemas_with_other_objects")(database)) }}
{% endmacro %}

{# A relation's columns as name, sql, data_type and kind; none of them if it does not exist. #}
{% macro describe(relation, known_to_exist=false) %}
    {% set columns = [] %}
    {% for name, data_type in outstage.dialect("column_types")(relation, known_to_exist) %}
        {% set kind = outstage.type_kind(data_type) %}
        {% do columns.append({"name": name, "sql": outstage.quoted(name), "data_type": data_type, "kind": kind}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
