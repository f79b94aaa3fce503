{# A run's failed workspace tables, as one sentence for each cause, for a plain dbt build to fail with. #}
{% macro load_failures(load_results, run_id) %}
    with
        failures as (
            select segment, message as cause, count(*) as table_count
            from {{ load_results }} as results
            where run_id = {{ outstage.literal(run_id) }} and status = 'Fail'
            group by segment, message
        )

    select
        {{ outstage.say("{segment}, {tables}: {cause}", tables=outstage.counted("table_count", "workspace table")) }}
        as message
    from failures
    order by cause
    limit 10
{% endmacro %}
