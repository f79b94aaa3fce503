{#
    The findings for each test of these nodes, or of their ancestors, that has failed and not passed since. `name` is
    the dataset, object or segment that reads them. A build's hook keeps the list: see build/test_results.sql.
#}
{% macro test_holds(run, name, node_ids, command) %}
    {% set rows = outstage.failed_tests(run) %}
    {% set accepted = rows | selectattr("subject", "eq", name) | map(attribute="cause") | list %}
    {% set inputs, findings = outstage.upstream(node_ids) if rows, [] %}
    {% for row in rows if row.code == "failed_test" and row.cause in graph.nodes and row.cause not in accepted %}
        {% set test = graph.nodes[row.cause] %}
        {# A test that needs today's events would keep them out for ever. #}
        {% if inputs.intersection(outstage.tested_ids(test)) and not outstage.has_just_passed(run, test) and not (
            name in run.settings.datasets
            and "model.outstage.outstage_events" in outstage.upstream(test.depends_on.nodes)
        ) %}
            {% set since = outstage.time_text(row.since.replace(microsecond=0)) %}
            {% do findings.append(
                outstage.found("failed_test", name, test=test.name, since=since, test_id=row.cause)
            ) %}
        {% endif %}
    {% endfor %}
    {% if findings and outstage.is_accepted(run, name) and not run.dry_run %}
        {% do outstage.send(outstage.note_tests(run, "accepted_test", name, findings | map(attribute="test_id"))) %}
    {% endif %}
    {{ return(outstage.after_accepting(run, findings, name, command)) }}
{% endmacro %}

{# The statement that notes that these tests failed, or that `subject` accepts their failure. #}
{% macro note_tests(run, code, subject, test_ids) %}
    {% set rows = [] %}
    {% for id in test_ids %}
        {% do rows.append({"code": code, "subject": subject, "cause": id, "since": run.now}) %}
    {% endfor %}
    {{ return(outstage.insert_values(run.state.holds, rows)) }}
{% endmacro %}

{% macro failed_tests(run) %}
    {% if "failed_tests" not in run.done %}
        {% set has_tests = modules.re.search("(?m)^test\\.(?!outstage\\.)", graph.nodes | join("\n")) %}
        {% set select = "select * from {} as holds where code in ('failed_test', 'accepted_test') order by cause" %}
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
