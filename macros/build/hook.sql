{#
    The package's on-run-end hook. It notes how the tests of what the exports read went, and appends a summary row for
    each export whose job the invocation selected. If there is neither, it sends nothing.
#}
{% macro close_build(results) %}
    {% if not (
        execute and results and "model.outstage.outstage_meta" in graph.nodes and outstage.builds_whole_models()
    ) %}
        {{ return("") }}
    {% endif %}
    {% set by_node = dict(zip(results | map(attribute="node.unique_id"), results)) %}
    {% set jobs = {
        "datasets": by_node.get("model.outstage.outstage_events"),
        "segments": by_node.get("model.outstage.outstage_load_results"),
    } %}
    {% set tests = (
        results | selectattr("node.resource_type", "eq", "test") | rejectattr("status", "eq", "skipped") | list
    ) %}
    {% if not (tests or jobs.datasets or jobs.segments) %} {{ return("") }} {% endif %}

    {% set run, attempted = outstage.dbt_run(), [] %}
    {% for kind, job in jobs.items() if job %}
        {% for export in run.settings[kind].values() %} {% do attempted.append([export, job]) %} {% endfor %}
    {% endfor %}
    {% set verdicts = outstage.results_of_inputs(run, tests) %}
    {% if not (attempted or verdicts) %} {{ return("") }} {% endif %}

    {# State that may not be written has failed the jobs, which say why. With a lost table, so can a summary row. #}
    {% set found = outstage.inspect_state(run) %}
    {% if found.problems | rejectattr("code", "eq", "lost_table") | list %} {{ return("") }} {% endif %}
    {% set session, is_ready = outstage.session_statements(), found.tables.holds.kind and outstage.is_current(found) %}
    {% do outstage.send_each(session.begin) %}
    {# Noting a test needs no lease, which under `outstage run --build` is the runner's. #}
    {% if attempted or (outstage.failed_test_ids(verdicts) and not is_ready) %}
        {% set refusal = outstage.try_lease(run, found) %}
        {% if refusal %} {% do log("Outstage: warning: This build gets no summary. " ~ refusal, info=true) %}
        {% else %}
            {% do outstage.complete_state(run, found) %}
            {% do outstage.migrate_state(run, found) if not (outstage.is_current(found) or found.problems) %}
            {% do outstage.summarise_build(run, attempted, results, is_state_sound=not found.problems) if attempted %}
            {% do outstage.end_lease(run) %}
        {% endif %}
    {% endif %}
    {% do outstage.record_test_results(run, verdicts) if found.tables.holds.kind or found.tables.holds.is_created %}
    {% do outstage.send_each(session.end) %}
    {{ return("") }}
{% endmacro %}
