{# For --workspace: the segment of each workspace, by its ID in lowercase. #}
{% macro api_workspace_segments(run) %}
    {% set entries = outstage.read_registries(run).entries %}
    {{ return(dict(zip(entries | map(attribute=1) | map("lower"), entries | map("first")))) }}
{% endmacro %}

{# For --reset. #}
{% macro api_stage_names(run, name) %}
    {{ return(outstage.find_stage(run, run.settings.segments[name]).rows | map(attribute="object_name") | list) }}
{% endmacro %}

{% macro api_stage_models(run, name) %}
    {{ return(outstage.published_models(run.settings.segments[name])) }}
{% endmacro %}

{% macro api_purge_hidden(run, name) %} {% do outstage.purge_hidden(run, run.settings.segments[name]) %} {% endmacro %}

{% macro api_apply_registry(run, name) %}
    {{ return(outstage.apply_registry(run, run.settings.segments[name])) }}
{% endmacro %}

{# `applied` is what api_apply_registry returned in this run, or none. #}
{% macro api_distribute(run, name, is_full, workspaces, reset, applied, failed_inputs) %}
    {% set segment = run.settings.segments[name] %}
    {% set request = {"is_full": is_full, "workspaces": workspaces, "reset": reset, "failed_inputs": failed_inputs} %}
    {% do outstage.distribute(run, segment, applied or outstage.apply_registry(run, segment), request) %}
{% endmacro %}

{% macro api_check_unpublished(run, name) %}
    {{ return(outstage.check_unpublished(run, run.settings.segments[name])) }}
{% endmacro %}

{% macro api_record_retirements(run) %} {% do outstage.record_retirements(run) %} {% endmacro %}

{% macro api_prune(run, choice) %} {{ return(outstage.prune(run, choice)) }} {% endmacro %}
