{# DuckDB ignores the case of A to Z alone: Übersicht and übersicht are two tables. #}
{% macro duckdb__outstage_stored_names(names, part) %}
    {% set stored = [] %}
    {% for name in names %}
        {% set pieces = modules.re.split("([A-Z]+)", name) %}
        {% do stored.append(zip(pieces[::2], pieces[1::2] | map("lower") | list + [""]) | map("join") | join) %}
    {% endfor %}
    {{ return(stored) }}
{% endmacro %}

{% macro duckdb_stored_name(column) -%}
    translate({{ column }}, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')
{%- endmacro %}

{% macro duckdb_is_in_database(database) -%}
    {{ outstage.duckdb_stored_name("database_name") }} = {{ outstage.literal(outstage.stored_name(database)) }}
{%- endmacro %}

{% macro duckdb__outstage_created_name(name, part) %} {{ return(name) }} {% endmacro %}

{% macro duckdb__outstage_missing_database(database) %}
    {% set message = (
        "The database " ~ database ~ " is not attached. If an on-run-start hook attaches it, list it under attach in"
        ~ " the dbt profile instead, since the runner runs hooks only while it builds."
    ) %}
    {% set is_attached = outstage.has_rows("duckdb_databases()", outstage.duckdb_is_in_database(database)) %}
    {{ return(none if is_attached else message) }}
{% endmacro %}

{% macro duckdb__outstage_catalog_tables(database, schemas) %}
    {% set schema = outstage.duckdb_stored_name("schema_name") %}
    {% for kind in ["table", "view"] %}
        select
            {{ schema }} as schema_name,
            {{ outstage.duckdb_stored_name(kind ~ "_name") }} as identifier,
            '{{ kind }}' as kind
        from duckdb_{{ kind }}s()
        where
            {{ outstage.duckdb_is_in_database(database) }}
            {% if schemas %} and {{ outstage.is_in(schema, outstage.stored_names(schemas)) }} {% endif %}
            {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}

{% macro duckdb__outstage_catalog_schemas(database) %}
    select {{ outstage.duckdb_stored_name("schema_name") }} as schema_name
    from duckdb_schemas()
    where {{ outstage.duckdb_is_in_database(database) }}
{% endmacro %}

{% macro duckdb__outstage_catalog_databases() %}
    select {{ outstage.duckdb_stored_name("database_name") }} as database_name from duckdb_databases()
{% endmacro %}

{% macro duckdb__outstage_schemas_with_other_objects(database) %}
    {% for kind in ["function", "sequence", "type"] %}
        select {{ outstage.duckdb_stored_name("schema_name") }} as schema_name
        from duckdb_{{ kind }}s()
        where {{ outstage.duckdb_is_in_database(database) }} {{ "union" if not loop.last }}
    {% endfor %}
{% endmacro %}

{% macro duckdb__outstage_column_types(relation, known_to_exist) %}
    {% if not known_to_exist and not relation.external %}
        {% set tables = outstage.nested(outstage.catalog_tables(relation.database, [relation.schema])) %}
        {% set identifier = outstage.stored_name(relation.identifier.replace('""', '"')) %}
        {% if not outstage.has_rows(tables, outstage.matching({"identifier": identifier})) %}
            {% set cause = outstage.missing_database(relation.database) %}
            {{ outstage.fail(cause) if cause else return([]) }}
        {% endif %}
    {% endif %}
    {% set rows = outstage.query("describe select * from " ~ relation) %}
    {{ return(zip(rows | map(attribute="column_name"), rows | map(attribute="column_type"))) }}
{% endmacro %}
