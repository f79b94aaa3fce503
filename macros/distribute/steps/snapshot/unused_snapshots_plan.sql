{#
    A plan: drop the snapshots that Outstage made and that neither an object nor a workspace's view still reads.
    An object with fields but no snapshot has lost its row of outstage_objects, so any of its versions may be its history.
#}
{% macro unused_snapshots_plan(versions, objects, fields, workspace_tables, home_schema) %}
    with
        current_snapshots as (
            select segment, table_name, snapshot_name from {{ objects }} as objects where snapshot_name is not null
        ),

        unrecorded as (
            select segment, table_name
            from {{ fields }} as fields
            except
            select segment, table_name
            from current_snapshots
        )

    select
        'drop' as action, {{ outstage.literal(home_schema) }} as schema_name, snapshot_name as table_name, snapshot_name
    from {{ versions }} as versions
    left join unrecorded on {{ outstage.agreeing("versions", "unrecorded", ["segment", "table_name"]) }}
    where
        unrecorded.table_name is null
        and snapshot_name not in (
            select snapshot_name
            from current_snapshots
            union all
            select snapshot_name
            from {{ workspace_tables }} as held
            where load_as = 'view' and snapshot_name is not null
        )
{% endmacro %}
