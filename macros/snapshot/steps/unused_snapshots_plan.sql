{#
    A plan: drop the snapshots that Outstage made and that neither an object nor a workspace's view still reads.
    If outstage_objects names no existing snapshot for a loaded object, it is damaged or older than the other tables,
    and any later version may be the history.
#}
{% macro unused_snapshots_plan(versions, stored_objects, fields, workspace_tables, home_schema) %}
    {% set keys = ["segment", "table_name"] %}
    with
        objects as (select * from {{ stored_objects }} as stored_objects where snapshot_name is not null),

        in_doubt as (
            select distinct fields.segment, fields.table_name, coalesce(objects.snapshot_version, 0) as last_known
            from {{ fields }} as fields
            left join objects on {{ outstage.agreeing("fields", "objects", keys) }}
            where not coalesce(objects.has_snapshot, false)
        )

    select
        'drop' as action, {{ outstage.literal(home_schema) }} as schema_name, snapshot_name as table_name, snapshot_name
    from {{ versions }} as versions
    left join in_doubt on {{ outstage.agreeing("versions", "in_doubt", keys) }}
    where
        (in_doubt.last_known is null or {{ outstage.version_of("snapshot_name") }} < in_doubt.last_known)
        and snapshot_name not in (
            select snapshot_name
            from objects
            union all
            select snapshot_name
            from {{ workspace_tables }} as held
            where load_as = 'view' and snapshot_name is not null
        )
{% endmacro %}
