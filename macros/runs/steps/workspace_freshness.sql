{# One row for each workspace, which is as fresh as its oldest table. #}
{% macro workspace_freshness(workspaces, workspace_tables, objects, failing_tables) %}
    with
        loads as (
            select
                held.segment,
                held.schema_name,
                count(held.loaded_at) as table_count,
                sum(held.row_count) as row_count,
                min(held.loaded_at) as loaded_at,
                max(held.changed_at) as changed_at
            from {{ workspace_tables }} as held
            inner join {{ objects }} as objects on {{ outstage.agreeing("held", "objects", ["segment", "table_name"]) }}
            where not objects.is_retired
            group by held.segment, held.schema_name
        ),

        failures as (
            select segment, schema_name, count(*) as failing_tables
            from {{ failing_tables }} as failing
            group by segment, schema_name
        )

    select
        workspaces.segment,
        workspaces.workspace_id,
        workspaces.client_id,
        workspaces.is_retired,
        coalesce(loads.table_count, 0) as table_count,
        cast(coalesce(loads.row_count, 0) as bigint) as row_count,
        coalesce(failures.failing_tables, 0) as failing_tables,
        loads.loaded_at,
        loads.changed_at
    from {{ workspaces }} as workspaces
    left join loads on {{ outstage.agreeing("workspaces", "loads", ["segment", "schema_name"]) }}
    left join failures on {{ outstage.agreeing("workspaces", "failures", ["segment", "schema_name"]) }}
{% endmacro %}
