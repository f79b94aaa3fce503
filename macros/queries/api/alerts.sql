{# Returns the IDs of the failed runs that some endpoint's mark has not passed. #}
{% macro api_open_alerts(run, endpoints, first_run_id) %}
    {% set missed = outstage.missed_failures(
        run.state.export_summary, outstage.open_alerts(run, endpoints, first_run_id)
    ) %}
    {{ return(outstage.query(missed) | map(attribute="run_id") | list) }}
{% endmacro %}

{% macro api_summaries(run, run_ids) %}
    {% set summaries = [] %}
    {% for row in outstage.query(
        outstage.summaries_as_text(run.state.export_summary) ~ " where " ~ outstage.is_in("run_id", run_ids)
    ) %}
        {% do summaries.append(dict(row, files=fromjson(row.files))) %}
    {% endfor %}
    {{ return(summaries) }}
{% endmacro %}

{% macro api_record_alerts(run, endpoints, symptoms, whole_runs) %}
    {{ return(outstage.record_alerts(run, endpoints, symptoms, whole_runs)) }}
{% endmacro %}

{% macro api_settle_alerts(run, endpoints) %} {% do outstage.settle_alerts(run, endpoints) %} {% endmacro %}
