{#
    The incremental objects of other segments that may have history for the `arrivals`. A shared object's reaches every
    workspace, so it comes only from a segment that one of them has left.
#}
{% macro sources_of_history(stored_objects, arrivals, same_stage, current_segments) %}
    {% set is_same_stage = outstage.is_in("objects.segment", same_stage) %}
    with arrivals as (select distinct former_segment from {{ arrivals }} as all_arrivals)

    select objects.*, {{ is_same_stage }} as is_same_stage
    from {{ stored_objects }} as objects
    left join arrivals on objects.segment = arrivals.former_segment
    where
        objects.has_snapshot
        and objects.load_mode <> 'full'
        and exists (select 1 from arrivals)
        and case
            when arrivals.former_segment is null
            then {{ is_same_stage }} and objects.has_client_id
            else {{ is_same_stage }} or not {{ outstage.is_in("objects.segment", current_segments) }}
        end
    order by objects.segment
{% endmacro %}

{# Those that carry_history reads. #}
{% macro history_source_columns() %}
    {{ return({
        "object_name": "text",
        "segment": "text",
        "snapshot_name": "text",
        "load_mode": "text",
        "has_client_id": "boolean",
        "is_same_stage": "boolean",
    }) }}
{% endmacro %}
