{# The snapshots that an object or a workspace's view reads, and that outstage_object_versions lacks. #}
{% macro unlisted_versions(objects, workspace_tables, versions) %}
    with
        in_use as (
            select segment, table_name, snapshot_name
            from {{ objects }} as objects
            union all
            select segment, table_name, snapshot_name
            from {{ workspace_tables }} as stored
            where load_as = 'view'
        )

    select min(in_use.segment) as segment, min(in_use.table_name) as table_name, in_use.snapshot_name
    from in_use
    left join {{ versions }} as versions on in_use.snapshot_name = versions.snapshot_name
    where in_use.snapshot_name is not null and versions.snapshot_name is null
    group by in_use.snapshot_name
{% endmacro %}
