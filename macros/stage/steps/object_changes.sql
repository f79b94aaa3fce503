{#
    The rows of outstage_objects that change with a segment's stage: objects that came, left or gained a client column.
#}
{% macro object_changes(stage_objects, layouts, stored_objects, segment_name) %}
    {% set segment = outstage.literal(segment_name) %}
    with
        staged as (
            select objects.object_name, objects.table_name, coalesce(layouts.has_client_id, false) as has_client_id
            from {{ stage_objects }} as objects
            left join {{ layouts }} as layouts on objects.table_name = layouts.table_name
        ),

        stored as (select * from {{ stored_objects }} as stored_objects where segment = {{ segment }})

    select
        {{ segment }} as segment,
        staged.table_name,
        {{ outstage.name_case("identifier") or "" }} (staged.table_name) as identifier,
        staged.object_name,
        false as is_retired,
        staged.has_client_id or coalesce(stored.once_had_client_id, false) as once_had_client_id,
        false as needs_recheck,
        stored.table_name is null as is_new
    from staged
    left join stored on staged.table_name = stored.table_name
    where
        stored.is_retired
        or (staged.object_name is distinct from stored.object_name)
        or (staged.has_client_id and not stored.once_had_client_id)

    union all

    select segment, table_name, identifier, object_name, true, once_had_client_id, needs_recheck, false
    from stored
    where not is_retired and table_name not in (select table_name from staged)
{% endmacro %}
