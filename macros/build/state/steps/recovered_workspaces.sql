{# Each workspace that holds a table. The next run retires those that have left the registry. #}
{% macro recovered_workspaces(workspace_tables) %}
    select
        segment,
        workspace_id,
        client_id,
        schema_name,
        reader_role,
        snowflake_share,
        false as is_retired,
        false as created_schema
    from ({{ outstage.first_rows(workspace_tables, "schema_name", "loaded_at desc nulls last, table_name") }}) as latest
{% endmacro %}
