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
        "replacements": replacements,
        "ungranted_replacements": replacements,
        "name_limit": none,
        "json_limit": none,
        "has_roles": false,
        "has_transactional_ddl": true,
        "memory_schema": "temp.main",
        "needs_lease": false,
    }) }}
{% endmacro %}

{% macro duckdb__outstage_session_statements(query_tag) %} {{ return({"begin": [], "end": []}) }} {% endmacro %}
