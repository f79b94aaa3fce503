{# The differences of each reason, UTC day and metric type, with the times that they span. #}
{% macro difference_counts(differences) %}
    select
        reason,
        cast(event_time as date) as utc_day,
        metric_type,
        count(*) as row_count,
        min(event_time) as first_time,
        max(event_time) as last_time
    from
        (
            select reason, metric_type, {{ outstage.in_calendar("event_time") }} as event_time
            from {{ differences }} as differences
        ) as dated
    group by 1, 2, 3
{% endmacro %}
