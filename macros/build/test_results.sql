{# Those of dbt's results of tests that are about what a dataset, an object or a registry reads. #}
{% macro results_of_inputs(run, results) %}
    {% set read, relevant = [], [] %}
    {% for dataset in run.settings.datasets.values() if results %}
        {% do read.extend(outstage.origin_ids(dataset)) %}
    {% endfor %}
    {% for segment in run.settings.segments.values() if results and segment.publishes %}
        {% do read.extend(
            outstage.origin_ids(segment) + outstage.flattened(outstage.published_models(segment).values())
        ) %}
    {% endfor %}
    {% set inputs = outstage.upstream(read) if read else set([]) %}
    {% for result in results if inputs.intersection(outstage.tested_ids(graph.nodes[result.node.unique_id])) %}
        {% do relevant.append(result) %}
    {% endfor %}
    {{ return(relevant) }}
{% endmacro %}

{% macro failed_test_ids(results) %}
    {{ return(results | selectattr("status", "in", ["fail", "error"]) | map(attribute="node.unique_id") | list) }}
{% endmacro %}

{#
    A test's last result replaces what was noted of it. Passing tests mostly change nothing, and need no right to write.
#}
{% macro record_test_results(run, results) %}
    {% set noted = outstage.failed_tests(run) | map(attribute="cause") | list if results else [] %}
    {% set stale = results | map(attribute="node.unique_id") | select("in", noted) | list %}
    {% set failed, statements = outstage.failed_test_ids(results), [] %}
    {% do statements.append(outstage.delete_where(
        run.state.holds, "code in ('failed_test', 'accepted_test') and " ~ outstage.is_in("cause", stale)
    )) if stale %}
    {% do statements.append(outstage.note_tests(run, "failed_test", "", failed)) if failed %}
    {% do outstage.transaction(statements) %}
{% endmacro %}
