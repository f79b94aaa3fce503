{#
    One row: how many stored events have the ID of a row, and how many of those lie in the period and equal their row.
    The second count can only err downwards, as when keys come in another order.
#}
{% macro settled_rows(identified_rows, sets, events, dataset_name, period) %}
    select
        count(*) as match_count,
        count(
            distinct case
                when
                    stored.dataset = {{ outstage.literal(dataset_name) }}
                    and {{ outstage.in_bounds(period, "stored.event_time") }}
                    and {{ outstage.same_measurement("stored", "identified_rows") }}
                    and {{ outstage.same_dimension_texts("stored", "sets") }}
                    and sets.faulty_column is null
                then stored.event_id
            end
        ) as settled_count
    from {{ identified_rows }} as identified_rows
    inner join {{ events }} as stored on identified_rows.event_id = stored.event_id
    inner join {{ sets }} as sets on identified_rows.set_id = sets.set_id
{% endmacro %}
