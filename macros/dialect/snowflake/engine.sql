{% macro snowflake__outstage_engine() %}
    {% set types = {
        "text": "varchar",
        "integer": "bigint",
        "wide_integer": "number(38, 0)",
        "double": "double",
        "boolean": "boolean",
        "timestamp": "timestamp_ntz",
        "object": "object",
        "array": "array",
    } %}
    {#
        table_options keeps an account's default collation off Outstage's tables. json_limit keeps a statement under
        the advised 1 MB, even if escaping doubles the text.
    #}
    {{ return({
        "types": types,
        "table_options": "default_ddl_collation = ''",
        "replacements": {
            "table": "create or replace table {} default_ddl_collation = '' copy grants as {}",
            "view": "create or replace secure view {} copy grants as {}",
        },
        "ungranted_replacements": {
            "table": "create or replace table {} default_ddl_collation = '' as {}",
            "view": "create or replace secure view {} as {}",
        },
        "name_limit": 255,
        "json_limit": 450000,
        "has_roles": true,
        "has_transactional_ddl": false,
        "memory_schema": none,
        "needs_lease": true,
    }) }}
{% endmacro %}

{#
    dbt-snowflake sends no ROLLBACK after an error and may reuse the session, where the next DDL would commit half a
    transaction. With transaction_abort_on_error Snowflake discards it instead.
#}
{% macro snowflake__outstage_session_statements(query_tag) %}
    {% set begin = ["alter session set transaction_abort_on_error = true"] %}
    {% if query_tag and not target.query_tag %}
        {% do begin.append("alter session set query_tag = " ~ outstage.literal(query_tag)) %}
    {% endif %}
    {{ return({"begin": begin, "end": ["alter session unset transaction_abort_on_error"]}) }}
{% endmacro %}
