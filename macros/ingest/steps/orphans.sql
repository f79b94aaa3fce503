{#
    A dataset's events in the period that no row has named. A join, since NOT EXISTS would hash every ID that was read.
#}
{% macro orphans(events, read_ids, dataset_name, period) %}
    select distinct stored.dataset, stored.event_id, stored.event_time, stored.ingested_at
    from {{ events }} as stored
    left join {{ read_ids }} as read_ids on stored.event_id = read_ids.event_id
    where
        stored.dataset = {{ outstage.literal(dataset_name) }}
        and {{ outstage.in_period(period) }}
        and read_ids.event_id is null
{% endmacro %}
