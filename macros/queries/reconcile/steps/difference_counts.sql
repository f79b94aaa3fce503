{# The differences of each reason, UTC day and metric type, with the times that they span. #}
{% macro difference_counts(differences) %}
    select
        reason,
        dataset,
        cast(event_time as date) as utc_day,
        metric_type,
        count(*) as row_count,
        min(event_time) as first_time,
        max(event_time) as last_time
    from {{ differences }} as differences
    group by 1, 2, 3, 4
{% endmacro %}
