{# Counts and sums by UTC day and metric type, of each `kind`: kept, duplicate, skipped, events and undelivered. #}
{% macro daily_totals(outcomes, skipped_rows, events, undelivered) %}
    select
        kind,
        cast(event_time as date) as utc_day,
        metric_type,
        count(*) as row_count,
        coalesce(sum(cast(metric_value as double)), 0) as amount
    from
        (
            select
                case
                    when {{ outstage.is_in("outcome", outstage.duplicate_reasons()) }} then 'duplicate' else 'kept'
                end as kind,
                event_time,
                metric_type,
                metric_value
            from {{ outcomes }} as outcomes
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
