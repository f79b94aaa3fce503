{# The ledger's rows for versions that no longer exist: the event has changed or gone, or is to be resent. #}
{% macro stale_acknowledgements(ledger, events) %}
    select destination, dataset, event_id, event_run_id, acknowledged_at
    from {{ ledger }} as ledger
    where
        not exists (
            select 1
            from {{ events }} as events
            where events.event_id = ledger.event_id and events.run_id = ledger.event_run_id
        )
{% endmacro %}
