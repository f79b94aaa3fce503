{# The runs that began and have no summary row. A command's finished runs stay listed until its last one closes. #}
{% macro unfinished_runs(open_runs, summaries) %}
    select export_id, run_id, start_at, holder
    from {{ open_runs }} as open_runs
    where not exists (select 1 from {{ summaries }} as summaries where summaries.run_id = open_runs.run_id)
{% endmacro %}
