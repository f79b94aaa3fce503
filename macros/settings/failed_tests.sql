{#
    The findings for each test of these nodes, or of their ancestors, that has failed and not passed since. `name` is
    the dataset, object or segment that reads them. A build's hook keeps the list: see build/test_results.sql.
#}
{% macro test_holds(run, name, node_ids, command) %}
    {% set rows = outstage.failed_tests(run) | selectattr("subject", "eq", name) | list %}
    {% set inputs, findings = outstage.upstream(node_ids) if rows, [] %}
    {% for row in rows if row.cause in graph.nodes %}
        {% set test = graph.nodes[row.cause] %}
        {% if inputs.intersection(outstage.tested_ids(test)) and not outstage.has_just_passed(run, test) %}
            {% set since = outstage.time_text(row.since.replace(microsecond=0)) %}
            {% do findings.append(
                outstage.found("failed_test", name, test=test.name, since=since, test_id=row.cause)
            ) %}
        {% endif %}
    {% endfor %}
    {% if findings and outstage.is_accepted(run, name) and not run.dry_run %}
        {% do outstage.send(outstage.delete_where(
            run.state.holds,
            outstage.matching({"code": "failed_test", "subject": name}) ~ " and "
            ~ outstage.is_in("cause", findings | map(attribute="test_id")),
        )) %}
    {% endif %}
    {{ return(outstage.after_accepting(run, findings, name, command)) }}
{% endmacro %}

{% macro failed_tests(run) %}
    {% if "failed_tests" not in run.done %}
        {% set has_tests = modules.re.search("(?m)^test\\.(?!outstage\\.)", graph.nodes | join("\n")) %}
        {% set select = "select subject, cause, since from {} as holds where code = 'failed_test' order by cause" %}
        {% do run.done.update(failed_tests=outstage.query(select.format(run.state.holds)) if has_tests else []) %}
    {% endif %}
    {{ return(run.done.failed_tests) }}
{% endmacro %}

{# dbt reaches a job only past the selected tests that read nothing but its ancestors. The hook hears of them later. #}
{% macro has_just_passed(run, test) %}
    {{ return(
        not run.catch
        and test.unique_id in selected_resources
        and outstage.upstream(model.depends_on.nodes, through=true).issuperset(test.depends_on.nodes)
    ) }}
{% endmacro %}
