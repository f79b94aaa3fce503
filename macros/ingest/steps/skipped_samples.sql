{# The first 1,000 skipped or duplicate rows of each reason. #}
{% macro skipped_samples(checked_rows, duplicate_rows) %}
    with
        dropped as (
            select
                checked_rows.*,
                coalesce(checked_rows.skip_reason, duplicate_rows.reason) as reason,
                coalesce(checked_rows.own_id, duplicate_rows.event_id) as event_id
            from {{ checked_rows }} as checked_rows
            left join {{ duplicate_rows }} as duplicate_rows on checked_rows.row_position = duplicate_rows.row_position
        )

    select
        reason,
        event_time,
        metric_type,
        metric_value,
        {% for column in outstage.dimension_columns() %} nullif(raw_{{ column }}, 'null') as {{ column }}, {% endfor %}
        event_id
    from
        (
            select *, row_number() over (partition by reason order by row_position) as place
            from dropped
            where reason is not null
        ) as placed
    where place <= 1000
{% endmacro %}
