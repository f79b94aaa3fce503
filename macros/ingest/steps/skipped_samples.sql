{# The first skipped and duplicate rows. `allowances` is {reason: how many}. #}
{% macro skipped_samples(checked_rows, duplicate_rows, allowances) %}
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
    where
        place <= case
            reason
            {% for reason, allowance in allowances.items() %} when '{{ reason }}' then {{ allowance }} {% endfor %}
        end
{% endmacro %}
