{#
    A row for each of a dataset's gaps, or one with none. Each also says when the last success up to `now` began, and
    whether the record of any has expired.
#}
{% macro dataset_coverage(windows, gaps, dataset_name, now, retention_start) %}
    {% set of_dataset = outstage.matching({"dataset": dataset_name}) %}
    with
        successes as (
            select
                max(case when started_at <= {{ outstage.literal(now) }} then started_at end) as last_success,
                {{ outstage.any_row("started_at < " ~ outstage.literal(retention_start)) }} as has_expired
            from {{ windows }} as ingestions
            where {{ of_dataset }}
        )

    select last_success, has_expired, gap_start, gap_end
    from successes
    left join {{ outstage.rows_where(gaps, of_dataset) }} as gaps on true
{% endmacro %}
