{#
    Rows for the ledger, of the `leaving` events that a destination may have stored although no reply says so. With one,
    the event's delete is sent.
#}
{% macro unanswered_events(leaving, events, providers, ledger) %}
    select
        providers.destination,
        events.dataset,
        events.event_id,
        {{ outstage.typed("null", "text") }} as event_run_id,
        providers.unanswered_at as acknowledged_at
    from {{ events }} as events
    inner join {{ providers }} as providers on events.dataset = providers.dataset
    left join
        {{ ledger }} as ledger
        on providers.destination = ledger.destination
        and events.event_id = ledger.event_id
        and events.run_id = ledger.event_run_id
    where
        providers.unanswered_at is not null
        and ledger.event_id is null
        and events.event_id in (select event_id from {{ leaving }} as leaving)
{% endmacro %}
