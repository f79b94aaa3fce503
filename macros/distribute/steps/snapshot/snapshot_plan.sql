{#
    Each stage object beside what is stored of it, and the method that loads it:
    rebuild    a new snapshot, for a new shape or a reset
    mirror     replace the slices that differ
    increment  add the recent rows
#}
{% macro snapshot_plan(
    layouts, stored_objects, stored_fields, field_changes, segment_name, current_segments, reset_objects
) %}
    {% set segment = outstage.literal(segment_name) %}
    with
        stored_objects as (select * from {{ stored_objects }} as all_objects),

        with_fields as (
            select distinct table_name from {{ stored_fields }} as stored_fields where segment = {{ segment }}
        ),

        changes as (
            select
                table_name,
                {{ outstage.any_row("changes_shape") }} as has_new_shape,
                {{ outstage.any_row("changes_key") }} as has_new_key
            from {{ field_changes }} as field_changes
            group by table_name
        ),

        {# Until this segment has loaded an object, other segments count, so that a rename forgets nothing. #}
        elsewhere as (
            select
                object_name,
                {{ outstage.any_row("once_had_client_id") }} as had_client_id,
                min(
                    case
                        when load_mode in ('upsert', 'append') and not {{ outstage.is_in("segment", current_segments) }}
                        then segment
                    end
                ) as history_segment
            from stored_objects
            where segment <> {{ segment }}
            group by object_name
        ),

        compared as (
            select
                layouts.*,
                {{ outstage.is_in("layouts.object_name", reset_objects) }} as is_reset,
                stored.load_mode as stored_mode,
                stored.has_client_id as stored_has_client_id,
                stored.snapshot_name,
                stored.snapshot_version,
                coalesce(stored.has_snapshot, false) as has_snapshot,
                coalesce(stored.once_had_client_id, false) or coalesce(elsewhere.had_client_id, false) as had_client_id,
                elsewhere.history_segment,
                with_fields.table_name is not null as has_stored_fields,
                changes.table_name is not null as has_new_fields,
                coalesce(changes.has_new_key, false) as has_new_key,
                coalesce(changes.has_new_shape, false)
                or stored.shape_hash is null
                or (layouts.load_mode is distinct from stored.load_mode)
                or (layouts.has_client_id is distinct from stored.has_client_id) as has_new_shape
            from {{ layouts }} as layouts
            left join
                stored_objects as stored on layouts.table_name = stored.table_name and stored.segment = {{ segment }}
            left join elsewhere on layouts.object_name = elsewhere.object_name and stored.load_mode is null
            left join with_fields on layouts.table_name = with_fields.table_name
            left join changes on layouts.table_name = changes.table_name
        )

    select
        *,
        case
            when is_reset or has_new_shape or not has_snapshot
            then 'rebuild'
            when load_mode = 'full'
            then 'mirror'
            else 'increment'
        end as method,
        has_snapshot
        and not is_reset
        and load_mode <> 'full'
        and coalesce(has_client_id = stored_has_client_id, false) as keeps_history
    from compared
{% endmacro %}
