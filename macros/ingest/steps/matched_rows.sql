{#
    The rows whose ID is already stored, and whether the stored event equals them. An event that two overlapping builds
    stored twice counts as changed, so it is written again, once.
#}
{% macro matched_rows(identified_rows, sets, events, dataset_name) %}
    with
        compared as (
            select
                identified_rows.row_position,
                stored.dataset,
                stored.event_time,
                stored.dataset = {{ outstage.literal(dataset_name) }}
                and {{ outstage.agreeing("stored", "identified_rows", ["event_time", "metric_type", "metric_value"]) }}
                and (
                    stored.metric_value <> 0
                    or cast(stored.metric_value as varchar) = cast(identified_rows.metric_value as varchar)
                )
                and {{ outstage.same_dimensions("stored", "sets") }} as is_equal
            from {{ identified_rows }} as identified_rows
            inner join {{ events }} as stored on identified_rows.event_id = stored.event_id
            inner join {{ sets }} as sets on identified_rows.set_id = sets.set_id
        )

    select
        row_position,
        min(dataset) as stored_dataset,
        min(event_time) as stored_time,
        count(*) = 1 and {{ outstage.any_row("is_equal") }} as is_unchanged
    from compared
    group by row_position
{% endmacro %}
