{# What DataHub lacks of `events`, and the deleted events that it still has, whose times are no longer known. #}
{% macro undelivered_events(events, pending_events, rejected_events, pending_deletes) %}
    select 'unsent' as reason, dataset, event_id, event_time, metric_type, metric_value as event_value
    from {{ events }} as events
    where event_id in (select event_id from {{ pending_events }} as pending_events)
    union all
    select 'rejected', events.dataset, events.event_id, event_time, metric_type, metric_value
    from {{ events }} as events
    inner join
        (select distinct event_id, event_run_id from {{ rejected_events }} as rejected_events) as rejected
        on events.event_id = rejected.event_id
        and events.run_id = rejected.event_run_id
    union all
    select 'undeleted', dataset, event_id, null, null, null
    from {{ pending_deletes }} as pending_deletes
{% endmacro %}
