{#
    "lower" or "upper": how the catalog spells a name that has no quotes. None if it keeps the name as it is.
    `part` is database, schema or identifier, for dbt's quoting config, or workspace for a workspace's schema.
#}
{% macro name_case(part=none) %} {{ return(adapter.dispatch("outstage_name_case", "outstage")(part)) }} {% endmacro %}
{% macro default__outstage_name_case(part) %} {{ return("lower") }} {% endmacro %}

{# A list of names as the catalog spells them. #}
{% macro stored_names(names, part=none) %}
    {{ return(adapter.dispatch("outstage_stored_names", "outstage")(names, part)) }}
{% endmacro %}
{% macro default__outstage_stored_names(names, part) %}
    {{ return(names | map(outstage.name_case(part) or "string") | list) }}
{% endmacro %}

{# A schema's or table's name as dbt would create it. dbt refuses to build beside one that differs only in case. #}
{% macro created_name(name, part) %}
    {{ return(adapter.dispatch("outstage_created_name", "outstage")(name, part)) }}
{% endmacro %}
{% macro default__outstage_created_name(name, part) %} {{ return(outstage.stored_name(name, part)) }} {% endmacro %}

{# A schema's name in DDL. #}
{% macro schema_sql(database, schema) %}
    {{ return(adapter.dispatch("outstage_schema_sql", "outstage")(database, schema)) }}
{% endmacro %}
{% macro default__outstage_schema_sql(database, schema) %}
    {{ return(outstage.qualified([database, schema])) }}
{% endmacro %}

{# Why this database cannot be read, if the engine's own answer would be just that it is empty. Otherwise none. #}
{% macro missing_database(database) %}
    {{ return(adapter.dispatch("outstage_missing_database", "outstage")(database)) }}
{% endmacro %}
{% macro default__outstage_missing_database(database) %} {{ return(none) }} {% endmacro %}

{# A select of a database's lasting tables and views: schema_name, identifier and kind. #}
{% macro catalog_tables(database, schemas=none) %}
    {{ return(adapter.dispatch("outstage_catalog_tables", "outstage")(database, schemas)) }}
{% endmacro %}
{% macro default__outstage_catalog_tables(database, schemas) %}
    select
        table_schema as schema_name,
        table_name as identifier,
        case when table_type = 'VIEW' then 'view' else 'table' end as kind
    from {{ outstage.quoted(database) }}.information_schema.tables
    where table_type <> 'TEMPORARY TABLE' {% if schemas %} and {{ outstage.is_in("table_schema", schemas) }} {% endif %}
{% endmacro %}

{# A select of schema_name, for each schema of a database. #}
{% macro catalog_schemas(database) %}
    {{ return(adapter.dispatch("outstage_catalog_schemas", "outstage")(database)) }}
{% endmacro %}
{% macro default__outstage_catalog_schemas(database) %}
    select schema_name from {{ outstage.quoted(database) }}.information_schema.schemata
{% endmacro %}

{# A select of database_name, for each database that the connection can see. #}
{% macro catalog_databases() %}
    {{ return(adapter.dispatch("outstage_catalog_databases", "outstage")()) }}
{% endmacro %}
{% macro default__outstage_catalog_databases() %} {{ outstage.unknown_engine(varargs) }} {% endmacro %}

{# A select of schema_name, for each schema that holds something other than tables and views. #}
{% macro schemas_with_other_objects(database) %}
    {{ return(adapter.dispatch("outstage_schemas_with_other_objects", "outstage")(database)) }}
{% endmacro %}
{% macro default__outstage_schemas_with_other_objects() %} {{ outstage.unknown_engine(varargs) }} {% endmacro %}

{#
    A relation's columns as name, sql, data_type and kind; none of them if it does not exist. An engine gives each as
    [name, data_type], and a third item if it `needs_cast` to have that type.
#}
{% macro describe(relation, known_to_exist=false) %}
    {% set columns = [] %}
    {% for column in adapter.dispatch("outstage_column_types", "outstage")(relation, known_to_exist) %}
        {% do columns.append({
            "name": column[0],
            "sql": outstage.quoted(column[0]),
            "data_type": column[1],
            "kind": outstage.type_kind(column[1]),
            "needs_cast": column[2] | default(false),
        }) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
{% macro default__outstage_column_types(relation, known_to_exist) %}
    {% set columns = adapter.get_columns_in_relation(relation) %}
    {{ return(zip(columns | map(attribute="name"), columns | map(attribute="data_type"))) }}
{% endmacro %}
