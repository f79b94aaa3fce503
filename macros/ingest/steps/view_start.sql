{# One row: the view's first time, and how many of its rows lie before `moment`. #}
{% macro view_start(view, time_column, moment) %}
    select
        {{ outstage.in_calendar("min(event_time)") }} as first_time,
        count(case when event_time < {{ outstage.literal(moment) }} then 1 end) as row_count
    from (select {{ outstage.finite_time(outstage.utc_time(time_column)) }} as event_time from {{ view }}) as times
{% endmacro %}
