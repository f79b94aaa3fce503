{# The ledger's rows for versions that no longer exist: the event has changed or gone, or is to be resent. #}
{% macro stale_acknowledgements(ledger, events) %}
    select ledger.destination, ledger.dataset, ledger.event_id, ledger.event_run_id, ledger.acknowledged_at
    from {{ ledger }} as ledger
    left join {{ events }} as events on ledger.event_id = events.event_id and ledger.event_run_id = events.run_id
    where events.event_id is null
{% endmacro %}
