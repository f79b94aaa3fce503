{% macro dataset_test_holds(run, dataset) %}
    {{ return(outstage.test_holds(run, dataset.name, outstage.origin_ids(dataset), "outstage run " ~ dataset.name)) }}
{% endmacro %}

{# The summary's part for a dataset that these findings hold, or none if they do not. #}
{% macro held_part(dataset, findings) %}
    {% set holds = outstage.problems_among(findings) %}
    {% if not holds %} {{ return(none) }} {% endif %}
    {% set message = "Dataset " ~ dataset.name ~ ": " ~ outstage.problem_list(holds) %}
    {{ return(dict(outstage.new_part(dataset.name, message), code=holds[0].code, held=true)) }}
{% endmacro %}

{# An error carries only words, so the part is first left where the runner, or a build's hook, looks for it. #}
{% macro stop_if_held(run, dataset, findings) %}
    {% set part = outstage.held_part(dataset, findings) %}
    {% if part %}
        {% do run.done.update(hold_code=part.code) if run.catch else outstage.leave_part(run, part) %}
        {% do outstage.fail(part.message) %}
    {% endif %}
{% endmacro %}

{# Under plain dbt, an ingestion's part waits here until the build's hook writes the summary. #}
{% macro leave_part(run, part) %}
    {% do outstage.send(outstage.insert_values(run.state.ingest_results, [{"run_id": run.id, "part": tojson(part)}])) %}
{% endmacro %}
