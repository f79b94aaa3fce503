{# A mark for each endpoint that has none. #}
{% macro new_alert_marks(endpoints, alerts, first_run_id, now) %}
    select
        endpoints.endpoint,
        'mark' as kind,
        {{ outstage.literal(first_run_id) }} as run_id,
        {{ outstage.literal(now) }} as seen_at
    from {{ endpoints }} as endpoints
    left join {{ alerts }} as marks on endpoints.endpoint = marks.endpoint and marks.kind = 'mark'
    where marks.endpoint is null
{% endmacro %}
