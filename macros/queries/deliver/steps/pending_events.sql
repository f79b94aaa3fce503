{#
    The route's events whose current version is neither acknowledged nor set aside. An event is rewritten only when it
    changes, so the run that wrote it names its version.
#}
{% macro pending_events(events, ledger, rejected_events, route) %}
    with
        settled as (
            select destination, event_id, event_run_id
            from {{ ledger }} as ledger
            union all
            select destination, event_id, event_run_id
            from {{ rejected_events }} as rejected_events
        )

    select events.{{ outstage.event_columns() | join(", events.") }}
    from {{ events }} as events
    left join
        settled
        on settled.destination = {{ outstage.literal(route.destination) }}
        and events.event_id = settled.event_id
        and events.run_id = settled.event_run_id
    where events.dataset = {{ outstage.literal(route.dataset) }} and settled.event_id is null
{% endmacro %}
