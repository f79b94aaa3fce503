{#
    Acknowledged events that no longer exist, the oldest first, each with the provider that it was sent under. One that
    moved to another dataset still exists.
#}
{% macro pending_deletes(ledger, events, providers) %}
    with
        deleted as (
            select destination, dataset, event_id, max(acknowledged_at) as acknowledged_at
            from {{ ledger }} as ledger
            where not exists (select 1 from {{ events }} as events where events.event_id = ledger.event_id)
            group by destination, dataset, event_id
        )

    select
        deleted.*,
        coalesce(providers.provider, deleted.dataset) as provider,
        row_number() over (order by acknowledged_at, deleted.dataset, event_id) as place
    from deleted
    left join
        {{ providers }} as providers on {{ outstage.agreeing("deleted", "providers", ["destination", "dataset"]) }}
{% endmacro %}
