{# Events that a destination has acknowledged more than once, the current version among them. #}
{% macro resent_events(ledger, events, destination) %}
    {% set here = outstage.literal(destination) %}
    select acknowledged.event_id, acknowledged.event_run_id
    from {{ ledger }} as acknowledged
    inner join
        {{ events }} as events on acknowledged.event_id = events.event_id and acknowledged.event_run_id = events.run_id
    where
        acknowledged.destination = {{ here }}
        and acknowledged.event_id in (
            select event_id
            from {{ ledger }} as repeated
            where destination = {{ here }}
            group by event_id
            having count(*) > 1
        )
{% endmacro %}
