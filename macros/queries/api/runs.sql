{# Runs that began and have no summary row. #}
{% macro api_unfinished_runs(run) %}
    {{ return(outstage.query(
        "select * from " ~ outstage.unfinished_now(run) ~ " as unfinished order by start_at, run_id"
    )) }}
{% endmacro %}

{% macro api_open_runs(run, runs) %}
    {% if runs %} {% do outstage.send(outstage.insert_values(run.state.open_runs, runs)) %} {% endif %}
{% endmacro %}

{% macro api_close_run(run, export_id, start_at, end_at, parts, ingested, is_state_sound) %}
    {{ return(outstage.close_run(run, export_id, start_at, end_at, parts, ingested, is_state_sound)) }}
{% endmacro %}

{# The IDs of the user's nodes that an export reads, for `outstage run --build`. #}
{% macro api_export_inputs(run, name, with_stage) %}
    {% set export = run.settings.datasets.get(name) or run.settings.segments[name] %}
    {% set ids = outstage.origin_ids(export) %}
    {% if with_stage and name in run.settings.segments %}
        {% for model_name in export.models %} {% do ids.append(outstage.user_node(model_name).unique_id) %} {% endfor %}
        {% do ids.extend(outstage.flattened(outstage.published_models(export).values())) %}
    {% endif %}
    {{ return(ids) }}
{% endmacro %}

{# Every problem and warning that can be found without reading a dataset's or an object's rows. #}
{% macro api_validate(run, name) %}
    {% if name in run.settings.segments %}
        {{ return(outstage.validate_segment(run, run.settings.segments[name])) }}
    {% endif %}
    {% set dataset = run.settings.datasets[name] %}
    {% set of_view = outstage.dataset_problems(run, dataset, outstage.read_view(outstage.origin_relation(dataset))) %}
    {{ return({"problems": of_view + outstage.dataset_test_holds(run, dataset), "warnings": []}) }}
{% endmacro %}
