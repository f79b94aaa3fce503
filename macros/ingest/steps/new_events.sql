{# The inserted and updated rows as events. #}
{% macro new_events(outcomes, sets, dataset_name, run_id, now) %}
    select
        event_id,
        {{ outstage.literal(dataset_name) }} as dataset,
        event_time,
        metric_type,
        metric_value,
        {{ outstage.dimension_columns() | join(", ") }},
        {{ outstage.literal(now) }} as ingested_at,
        {{ outstage.literal(run_id) }} as run_id,
        has_generated_id
    from {{ outcomes }} as outcomes
    inner join {{ sets }} as sets on outcomes.set_id = sets.set_id
    where outcome in ('inserted', 'updated')
{% endmacro %}
