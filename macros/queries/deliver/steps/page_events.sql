{#
    The events of a page of the outbox, with their dimensions as JSON text. The result must be stored before that text
    is compared, since Snowflake may order an object's keys differently each time.
#}
{% macro page_events(outbox_page, events) %}
    select
        page.place,
        events.event_id,
        events.event_time,
        events.metric_type,
        events.metric_value
        {% for column in outstage.dimension_columns() %}
            , {{ outstage.exact_text(outstage.json_text("events." ~ column)) }} as {{ column }}
        {% endfor %}
    from {{ events }} as events
    inner join {{ outbox_page }} as page on {{ outstage.agreeing("events", "page", ["event_id", "event_time"]) }}
    {# The time lets the warehouse skip the events of other pages. #}
    where
        events.event_time >= (select min(event_time) from {{ outbox_page }} as page)
        and events.event_time <= (select max(event_time) from {{ outbox_page }} as page)
{% endmacro %}
