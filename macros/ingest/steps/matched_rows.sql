{# The rows whose ID is already stored, and whether the stored event equals them. #}
{% macro matched_rows(identified_rows, sets, events, dataset_name) %}
    select
        identified_rows.row_position,
        stored.dataset as stored_dataset,
        stored.event_time as stored_time,
        stored.dataset = {{ outstage.literal(dataset_name) }}
        and {{ outstage.agreeing("stored", "identified_rows", ["event_time", "metric_type", "metric_value"]) }}
        and {{ outstage.agreeing("stored", "sets", outstage.dimension_columns()) }} as is_unchanged
    from {{ identified_rows }} as identified_rows
    inner join {{ events }} as stored on identified_rows.event_id = stored.event_id
    inner join {{ sets }} as sets on identified_rows.set_id = sets.set_id
{% endmacro %}
