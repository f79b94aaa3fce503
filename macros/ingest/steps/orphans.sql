{#
    A dataset's events in the period that no row has named. A join, since NOT EXISTS would hash every ID that was read.
#}
{% macro orphans(events, identified_rows, dataset_name, period) %}
    select distinct stored.dataset, stored.event_id, stored.event_time, stored.ingested_at
    from {{ events }} as stored
    left join {{ identified_rows }} as named on stored.event_id = named.event_id
    where
        stored.dataset = {{ outstage.literal(dataset_name) }}
        and {{ outstage.in_period(period, "stored.event_time") }}
        and named.event_id is null
{% endmacro %}
