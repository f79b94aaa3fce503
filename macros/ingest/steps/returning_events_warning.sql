{# A rule: the view still has the rows of events that are being deleted. #}
{% macro returning_events_warning(chosen_events, identified_rows, dataset_name) %}
    select
        'returning_events' as code,
        {{ outstage.literal(dataset_name) }} as subject,
        {{ outstage.say(
            "The view still has the rows of {events} within the lookback, and a run that reads them brings them back."
            ~ " Remove them from the view too.",
            events=outstage.counted("count(*)", "deleted event"),
        ) }} as message
    from {{ chosen_events }} as chosen_events
    where event_id in (select event_id from {{ identified_rows }} as identified_rows)
    having count(*) > 0
{% endmacro %}
