{# Counts and sums by UTC day and metric type, of each `kind`: valid, duplicate, skipped, events and undelivered. #}
{% macro daily_totals(valid_rows, duplicate_rows, skipped_rows, events, undelivered) %}
    select
        kind,
        cast({{ outstage.in_calendar("event_time") }} as date) as utc_day,
        metric_type,
        count(*) as row_count,
        coalesce(sum({{ outstage.typed("metric_value", "double") }}), 0) as amount
    from
        (
            select 'valid' as kind, event_time, metric_type, metric_value
            from {{ valid_rows }} as valid_rows
            union all
            select 'duplicate', event_time, metric_type, metric_value
            from {{ duplicate_rows }} as duplicate_rows
            union all
            select
                'skipped',
                event_time,
                metric_type,
                case when {{ outstage.is_finite("metric_value") }} then metric_value end
            from {{ skipped_rows }} as skipped_rows
            union all
            select 'events', event_time, metric_type, metric_value
            from {{ events }} as events
            union all
            select 'undelivered', event_time, metric_type, event_value
            from {{ undelivered }} as undelivered
            where event_time is not null
        ) as measurements
    group by 1, 2, 3
{% endmacro %}
