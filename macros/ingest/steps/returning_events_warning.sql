{# A rule: the view still has the rows of events that are being deleted. #}
{% macro returning_events_warning(chosen_events, identified_rows, dataset_name) %}
    select {{ outstage.finding("returning_events", outstage.literal(dataset_name), events="count(*)") }}
    from {{ chosen_events }} as chosen_events
    where event_id in (select event_id from {{ identified_rows }} as identified_rows)
    having count(*) > 0
{% endmacro %}
