{# For --workspace: the segment of each workspace, by its ID in lowercase. #}
{% macro api_workspace_segments(run) %}
    {% set entries = outstage.read_registries(run).entries %}
    {{ return(dict(zip(entries | map(attribute=1) | map("lower"), entries | map("first")))) }}
{% endmacro %}

{# For --reset. #}
{% macro api_stage_names(run, name) %}
    {{ return(outstage.find_stage(run, run.settings.segments[name]).rows | map(attribute="object_name") | list) }}
{% endmacro %}

{% macro api_apply_registry(run, name) %}
    {% set segment = run.settings.segments[name] %}
    {% do outstage.apply_registry(run, segment, outstage.check_segment(run, segment)) %}
{% endmacro %}

{% macro api_distribute(run, name, is_full, workspaces, reset) %}
    {% do outstage.distribute(
        run, run.settings.segments[name], {"is_full": is_full, "workspaces": workspaces, "reset": reset}
    ) %}
{% endmacro %}

{% macro api_prune(run) %} {{ return(outstage.prune(run)) }} {% endmacro %}
