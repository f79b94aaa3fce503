{# What is not yet in DataHub. `outcomes` are the rows of a dry ingestion, whose writes would be pending too. #}
{% macro delivery_backlog(pending_events, pending_deletes, ledger, rejected_events, outcomes, route) %}
    with
        deleted as (select event_id from {{ outcomes }} as outcomes where outcome = 'orphan_deleted'),

        pending as (
            select event_id
            from {{ pending_events }} as pending_events
            where event_id not in (select event_id from deleted)
            union
            select event_id
            from {{ outcomes }} as outcomes
            where outcome in ('inserted', 'updated')
        )

    select
        (select count(*) from pending) as events_pending,
        (
            select count(*)
            from {{ pending_deletes }} as pending_deletes
            where event_id not in (select event_id from pending)
        ) + (
            select count(distinct event_id)
            from {{ ledger }} as ledger
            where {{ outstage.matching(route) }} and event_id in (select event_id from deleted)
        ) as deletes_pending,
        (
            select count(*)
            from {{ rejected_events }} as rejected_events
            where {{ outstage.matching(route) }} and event_id not in (select event_id from pending)
        ) as events_set_aside
{% endmacro %}
