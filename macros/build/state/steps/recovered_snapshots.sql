{# The snapshots that exist and that an object, a view or a retired copy reads, with what their object says of them. #}
{% macro recovered_snapshots(objects, workspace_tables, files, locations, catalog, home_schema) %}
    with
        in_use as (
            select segment, table_name, snapshot_name, false as is_kept
            from {{ objects }} as objects
            union
            select segment, table_name, snapshot_name, false
            from {{ workspace_tables }} as stored
            where load_as = 'view'
            union
            select segment, table_name, kept_snapshot, true
            from {{ workspace_tables }} as stored
            union
            select locations.segment, table_name, kept_snapshot, true
            from {{ files }} as files
            inner join {{ locations }} as locations on files.location = locations.location
        )

    select uses.segment, uses.table_name, uses.snapshot_name, is_kept, object_name, has_client_id, load_mode
    from ({{ outstage.first_rows("in_use", "snapshot_name", "is_kept desc, segment") }}) as uses
    inner join {{ objects }} as objects on {{ outstage.agreeing("uses", "objects", ["segment", "table_name"]) }}
    inner join
        {{ catalog }} as existing
        on uses.snapshot_name = lower(existing.identifier)
        and existing.schema_name = {{ outstage.literal(home_schema) }}
{% endmacro %}
