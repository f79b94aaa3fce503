{# Each row with the first reason to skip it, or null. #}
{% macro checked_rows(window_rows) %}
    select
        *,
        case
            when event_time is null
            then 'null_event_time'
            when metric_type is null
            then 'null_metric_type'
            when metric_value is null
            then 'null_metric_value'
            when not ({{ outstage.is_finite("metric_value") }})
            then 'non_finite_value'
            when length(own_id) > 256
            then 'event_id_too_long'
        end as skip_reason
    from {{ window_rows }} as window_rows
{% endmacro %}
