{# What is not yet in DataHub. `outcomes` are the rows of a dry ingestion, whose writes would be pending too. #}
{% macro delivery_backlog(pending_events, pending_deletes, ledger, rejected_events, outcomes, route) %}
    with
        leaving as (select event_id from {{ outcomes }} as outcomes where outcome = 'orphan_deleted'),

        pending as (
            select event_id
            from {{ pending_events }} as pending_events
            where {{ outstage.is_absent("pending_events", "leaving") }}
            union
            select event_id
            from {{ outcomes }} as outcomes
            where outcome in ('inserted', 'updated')
        ),

        deletes as (
            select event_id
            from {{ pending_deletes }} as pending_deletes
            where {{ outstage.is_absent("pending_deletes", "pending") }}
            union all
            select distinct event_id
            from {{ ledger }} as ledger
            where {{ outstage.matching(route) }} and event_id in (select event_id from leaving)
        ),

        set_aside as (
            select event_id
            from {{ rejected_events }} as rejected_events
            where {{ outstage.matching(route) }} and {{ outstage.is_absent("rejected_events", "pending") }}
        )

    select
        (select count(*) from pending) as events_pending,
        (select count(*) from deletes) as deletes_pending,
        (select count(*) from set_aside) as events_set_aside
{% endmacro %}
