{# The last run of each export ID, and when its last success ended. #}
{% macro last_runs(summaries) %}
    select
        export_id,
        run_id,
        status,
        start_at,
        end_at,
        message,
        total_count,
        fail_count,
        max(case when status = 'Success' then end_at end) over (partition by export_id) as last_success_at
    from {{ summaries }} as summaries
    qualify row_number() over (partition by export_id order by start_at desc, run_id desc) = 1
    order by export_id
{% endmacro %}
