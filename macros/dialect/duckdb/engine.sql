{% macro duckdb__outstage_engine() %}
    {% set types = {
        "text": "varchar",
        "integer": "bigint",
        "wide_integer": "hugeint",
        "double": "double",
        "boolean": "boolean",
        "timestamp": "timestamp",
        "object": "json",
        "array": "json",
    } %}
    {% set replacements = {"table": "create or replace table {} as {}", "view": "create or replace view {} as {}"} %}
    {# The file's lock admits one process at a time, so no lease is needed. #}
    {{ return({
        "types": types,
        "table_options": "",
        "replacements": dict(replacements, transient=replacements.table),
        "ungranted_replacements": replacements,
        "name_limit": none,
        "json_limit": none,
        "has_roles": false,
        "has_transient_tables": false,
        "has_transactional_ddl": true,
        "memory_schema": "temp.main",
        "needs_lease": false,
        "detached_query_seconds": 0,
        "schemas_per_catalog_read": none,
        "schema_limit": none,
    }) }}
{% endmacro %}

{% macro duckdb__outstage_session_statements(is_runner) %} {{ return({"begin": [], "end": []}) }} {% endmacro %}

{% macro duckdb__outstage_cancel_statement(session_id) %} {{ return(none) }} {% endmacro %}

{% macro duckdb__outstage_schema_restorers() %} {{ return([]) }} {% endmacro %}
