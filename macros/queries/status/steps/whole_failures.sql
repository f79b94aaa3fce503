{#
    The last runs that failed as a whole, as on a bad registry. Such a run has one part, and no load result explains
    it, so the results that are there say nothing of how the workspaces stand.
#}
{% macro whole_failures(last_runs, load_results) %}
    select last_runs.export_id
    from {{ last_runs }} as last_runs
    left join {{ load_results }} as results on {{ outstage.agreeing("last_runs", "results", ["run_id", "message"]) }}
    where last_runs.status = 'Fail' and last_runs.total_count = 1 and results.run_id is null
{% endmacro %}
