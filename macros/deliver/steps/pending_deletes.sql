{# Acknowledged events that no longer exist, the oldest first. One that moved to another dataset still exists. #}
{% macro pending_deletes(ledger, events, route) %}
    with
        deleted as (
            select event_id, max(acknowledged_at) as acknowledged_at
            from {{ ledger }} as ledger
            where
                {{ outstage.matching(route) }}
                and not exists (select 1 from {{ events }} as events where events.event_id = ledger.event_id)
            group by event_id
        )

    select *, row_number() over (order by acknowledged_at, event_id) as place
    from deleted
{% endmacro %}
