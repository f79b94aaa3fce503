{# Those of the `earlier` events whose current version a destination has acknowledged. #}
{% macro resent_events(earlier, ledger, events, destination) %}
    select acknowledged.event_id, acknowledged.event_run_id
    from {{ ledger }} as acknowledged
    inner join
        {{ events }} as events on acknowledged.event_id = events.event_id and acknowledged.event_run_id = events.run_id
    where
        acknowledged.destination = {{ outstage.literal(destination) }}
        and acknowledged.event_id in (select event_id from {{ earlier }} as earlier)
        and events.event_id in (select event_id from {{ earlier }} as earlier)
{% endmacro %}
