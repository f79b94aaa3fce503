{#
    The events that a period's generated IDs could match. Such an ID contains its time, so the rest of history is not
    read.
#}
{% macro matchable_events(events, period) %}
    select *
    from {{ events }} as events
    where {{ outstage.in_period(period) }}
    union all
    select *
    from {{ events }} as events
    where not has_generated_id and not ({{ outstage.in_period(period) }})
{% endmacro %}
