{# The events that a delete names: those of the period, or with no period those in `listed`. #}
{% macro chosen_events(events, listed, dataset_name, period) %}
    select event_id, ingested_at
    from {{ events }} as events
    where
        dataset = {{ outstage.literal(dataset_name) }}
        {% if period %} and {{ outstage.in_period(period) }}
        {% else %} and event_id in (select event_id from {{ listed }} as listed)
        {% endif %}
{% endmacro %}
