{# The differences, and the rows that become no event, in the order of their times. #}
{% macro listed_rows(differences, duplicate_rows, skipped_rows) %}
    select reason, event_id, {{ outstage.in_calendar("event_time") }} as event_time, metric_type, row_value, event_value
    from
        (
            select reason, event_id, event_time, metric_type, row_value, event_value
            from {{ differences }} as differences
            union all
            select reason, event_id, event_time, metric_type, metric_value, null
            from {{ duplicate_rows }} as duplicate_rows
            union all
            select skip_reason, own_id, event_time, metric_type, metric_value, null
            from {{ skipped_rows }} as skipped_rows
        ) as listed
    order by 3 nulls last, reason, event_id
{% endmacro %}
