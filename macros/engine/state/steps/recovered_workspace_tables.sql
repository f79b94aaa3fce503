{# The tables that the last load is known to have written. Each is pending, so the next run publishes it again. #}
{% macro recovered_workspace_tables(load_results, workspaces, objects, catalog) %}
    select
        workspaces.segment,
        workspaces.workspace_id,
        workspaces.client_id,
        workspaces.schema_name,
        workspaces.reader_role,
        objects.table_name,
        objects.identifier,
        objects.snapshot_name,
        existing.kind as load_as,
        false as is_granted,
        true as is_pending,
        false as has_unreported_change
    from {{ load_results }} as results
    inner join
        {{ workspaces }} as workspaces on {{ outstage.agreeing("results", "workspaces", ["segment", "schema_name"]) }}
    inner join {{ objects }} as objects on {{ outstage.agreeing("results", "objects", ["segment", "table_name"]) }}
    inner join
        {{ catalog }} as existing
        on workspaces.schema_name = existing.schema_name
        and objects.identifier = existing.identifier
    where results.row_count is not null
{% endmacro %}
