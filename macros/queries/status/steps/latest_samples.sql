{# A few skipped rows for each reason, from the last run that met it. Values are text, as JSON has no NaN. #}
{% macro latest_samples(skipped_rows, dataset_name, limit) %}
    with
        ranked as (
            select *, dense_rank() over (partition by reason order by recorded_at desc, run_id desc) as recency
            from {{ skipped_rows }} as skipped_rows
            where dataset = {{ outstage.literal(dataset_name) }}
        ),

        latest as (
            select *, row_number() over (partition by reason order by event_time desc nulls last, event_id) as place
            from ranked
            where recency = 1
        )

    select
        reason,
        {{ outstage.rfc3339("latest.event_time") }} as event_time,
        cast(latest.metric_value as varchar) as metric_value
        {% for column in ["metric_type", "event_id"] + outstage.dimension_columns() | list %}
            , left(latest.{{ column }}, 500) as {{ column }}
        {% endfor %}
    from latest
    where place <= {{ limit }}
    order by 1, 2 desc nulls last
{% endmacro %}
