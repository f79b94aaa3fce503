{#
    The first causes of a run's failed workspace tables, with how many each failed, for a plain dbt build to fail with.
#}
{% macro load_failures(load_results, run_id) %}
    select message, count(*) as table_count
    from {{ load_results }} as results
    where run_id = {{ outstage.literal(run_id) }} and status = 'Fail'
    group by message
    order by message
    limit 10
{% endmacro %}
