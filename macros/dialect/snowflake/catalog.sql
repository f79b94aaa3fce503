{% macro snowflake__outstage_name_case(part) %}
    {{ return(none if part and outstage.dbt_quotes("schema" if part == "workspace" else part) else "upper") }}
{% endmacro %}

{# Any database's view lists all those of the account. #}
{% macro snowflake__outstage_catalog_databases() %}
    select database_name
    from {{ outstage.quoted(outstage.stored_name(target.database, "database")) }}.information_schema.databases
{% endmacro %}

{% macro snowflake__outstage_schemas_with_other_objects(database) %}
    {% for kind in ["stage", "function", "procedure", "sequence", "file_format", "pipe"] %}
        select {{ kind }}_schema as schema_name
        from {{ outstage.quoted(database) }}.information_schema.{{ kind }}s {{ "union" if not loop.last }}
    {% endfor %}
{% endmacro %}

{# dbt's lookup does not fail on a missing relation, but its type names lose the precision that a snapshot needs. #}
{% macro snowflake__outstage_column_types(relation, known_to_exist) %}
    {% if known_to_exist %}
        {% set rows = outstage.query("describe table " ~ relation) %}
        {{ return(zip(rows | map(attribute="name"), rows | map(attribute="type"))) }}
    {% endif %}
    {{ return(outstage.default__outstage_column_types(relation, false)) }}
{% endmacro %}
