{# The last run of each export ID, and when its last success ended. #}
{% macro last_runs(summaries) %}
    {% set runs %}
        (
            select
                export_id, run_id, status, start_at, end_at, message, total_count, fail_count,
                max(case when status = 'Success' then end_at end) over (partition by export_id) as last_success_at
            from {{ summaries }} as summaries
        )
    {% endset %}
    select export_id, run_id, status, start_at, end_at, message, total_count, fail_count, last_success_at
    from ({{ outstage.first_rows(runs, "export_id", "start_at desc, run_id desc") }}) as latest
    order by export_id
{% endmacro %}
