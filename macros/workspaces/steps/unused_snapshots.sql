{# Actions: drop the snapshots that no load writes to, and that nothing reads. #}
{% macro unused_snapshots(snapshots, objects, workspace_tables, files, home_schema) %}
    with
        in_use as (
            select snapshot_name
            from {{ objects }} as objects
            union
            select snapshot_name
            from {{ workspace_tables }} as stored
            where load_as = 'view'
            union
            select kept_snapshot
            from {{ workspace_tables }} as stored
            union
            select kept_snapshot
            from {{ files }} as files
        )

    select
        'drop' as action,
        cast(null as varchar) as segment,
        'snapshots' as workspace_id,
        {{ outstage.literal(home_schema) }} as schema_name,
        snapshot_name as table_name,
        snapshot_name
    from {{ snapshots }} as snapshots
    where not is_current and snapshot_name not in (select snapshot_name from in_use where snapshot_name is not null)
{% endmacro %}
