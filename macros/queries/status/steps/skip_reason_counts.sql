{# How often each skip reason applied. The last run is the latest ingestion, or failing that the latest backfill. #}
{% macro skip_reason_counts(ingestions) %}
    with
        ranked as (
            select *, dense_rank() over (order by is_backfill, start_at desc, run_id desc) as recency
            from {{ ingestions }} as ingestions
            where rows_inserted is not null
        ),

        reasons as (
            {% for reason in outstage.skip_reasons() + outstage.duplicate_reasons() %}
                select '{{ reason }}' as reason, {{ reason }} as row_count, recency, start_at
                from ranked {{ "union all" if not loop.last }}
            {% endfor %}
        )

    select
        reason,
        cast(sum(case when recency = 1 then row_count else 0 end) as bigint) as in_last_run,
        cast(sum(row_count) as bigint) as in_all_runs,
        max(start_at) as last_seen_at
    from reasons
    where row_count > 0
    group by reason
    order by in_all_runs desc, reason
{% endmacro %}
