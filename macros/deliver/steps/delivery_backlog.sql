{# What is not yet in DataHub. `outcomes` are the rows of a dry ingestion, whose writes would be pending too. #}
{% macro delivery_backlog(pending_events, pending_deletes, rejected_events, outcomes, route) %}
    with
        pending as (
            select event_id
            from {{ pending_events }} as pending_events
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
        ) as deletes_pending,
        (
            select count(*)
            from {{ rejected_events }} as rejected_events
            where {{ outstage.matching(route) }} and event_id not in (select event_id from pending)
        ) as events_set_aside
{% endmacro %}
