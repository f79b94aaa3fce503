{#
    Each stage object beside what is stored of it, and the method that loads it:
    rebuild    a new snapshot, for a new shape, a reset or keys that become global
    mirror     replace the slices that differ
    increment  add the recent rows
    An object is_unvouched if it would reach several clients whole, and is not listed under `shared`.
    has_long_ids says that a new snapshot needs buckets: see buckets.sql.
#}
{% macro snapshot_plan(
    layouts, stored_objects, stored_fields, field_changes, clients, given_segment, current_segments, reset_objects
) %}
    {% set segment = outstage.literal(given_segment.name) %}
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
                {{ outstage.is_in("layouts.object_name", given_segment.global_keys) }} as wants_global_keys,
                coalesce(stored.has_global_keys, false) as had_global_keys,
                coalesce(stored.needs_recheck, false) as needs_recheck,
                stored.shape_hash as stored_shape,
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
        ),

        keyed as (
            select *, wants_global_keys and has_client_id and load_mode = 'upsert' as has_global_keys from compared
        )

    select
        *,
        not has_client_id and not is_shared and client_count > 1 as is_unvouched,
        has_client_id and longest_id > 8 as has_long_ids,
        case
            when is_reset or has_new_shape or not has_snapshot or has_global_keys <> had_global_keys
            then 'rebuild'
            when load_mode = 'full'
            then 'mirror'
            else 'increment'
        end as method,
        has_snapshot
        and not is_reset
        and load_mode <> 'full'
        and coalesce(has_client_id = stored_has_client_id, false) as keeps_history
    from keyed
    cross join
        (
            select count(*) as client_count, coalesce(max({{ outstage.byte_length("client_id") }}), 0) as longest_id
            from {{ clients }} as clients
        ) as audience
{% endmacro %}

{# Those that a load reads. #}
{% macro snapshot_plan_columns() %}
    {{ return({
        "object_name": "text",
        "table_name": "text",
        "method": "text",
        "load_mode": "text",
        "stored_mode": "text",
        "stored_shape": "text",
        "snapshot_name": "text",
        "snapshot_version": "integer",
        "has_client_id": "boolean",
        "stored_has_client_id": "boolean",
        "has_global_keys": "boolean",
        "has_long_ids": "boolean",
        "has_snapshot": "boolean",
        "has_new_fields": "boolean",
        "keeps_history": "boolean",
        "is_reset": "boolean",
        "needs_recheck": "boolean",
    }) }}
{% endmacro %}
