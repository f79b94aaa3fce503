{# A run is closed by its summary row alone, so outstage_open_runs must always be read through this. #}
{% macro unfinished_now(run) %}
    {{ return(outstage.nested(outstage.unfinished_runs(run.state.open_runs, run.state.export_summary))) }}
{% endmacro %}

{# One statement for all of a command's runs. If a kill prevents it, the next command's does the work. #}
{% macro forget_finished_runs(run) %}
    {% set finished = outstage.finished_run_ids(run.state.open_runs, run.state.export_summary) %}
    {% do outstage.send(outstage.delete_where(run.state.open_runs, "run_id in (" ~ finished ~ ")")) %}
{% endmacro %}
