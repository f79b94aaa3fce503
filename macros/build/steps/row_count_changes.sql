{#
    A run's new rows of outstage_row_counts: the tables whose count differs from their last. A workspace that moves to
    another segment keeps its history.
#}
{% macro row_count_changes(load_results, objects, row_counts, run_id, now) %}
    with latest as ({{ outstage.first_rows(row_counts, "schema_name, table_name", "change_number desc") }})

    select
        results.segment,
        results.schema_name,
        results.table_name,
        coalesce(latest.change_number, 0) + 1 as change_number,
        {{ outstage.literal(now) }} as changed_at,
        results.row_count,
        latest.row_count as previous_count
    from {{ load_results }} as results
    inner join {{ objects }} as objects on {{ outstage.agreeing("results", "objects", ["segment", "table_name"]) }}
    left join latest on {{ outstage.agreeing("results", "latest", ["schema_name", "table_name"]) }}
    where
        results.run_id = {{ outstage.literal(run_id) }}
        and results.row_count is not null
        and (results.row_count is distinct from latest.row_count)
{% endmacro %}
