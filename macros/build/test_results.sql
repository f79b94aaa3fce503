{#
    For each of dbt's results of a test, and each dataset, object or segment's registry that reads what it tests: that
    one's name as `subject`, the test's ID as `cause`, and whether it has_failed.
#}
{% macro test_verdicts(run, results) %}
    {% set readers, verdicts = [], [] %}
    {% for name, dataset in run.settings.datasets.items() if results %}
        {% do readers.append([name, outstage.origin_ids(dataset), true]) %}
    {% endfor %}
    {% for name, segment in run.settings.segments.items() if results and segment.publishes %}
        {% do readers.append([name, outstage.origin_ids(segment), false]) %}
        {% for object_name, node_ids in outstage.published_models(segment).items() %}
            {% do readers.append([object_name, node_ids, false]) %}
        {% endfor %}
    {% endfor %}

    {% set by_tested = {} %}
    {% for result in results %}
        {% for id in outstage.tested_ids(graph.nodes[result.node.unique_id]) %}
            {% do by_tested.setdefault(id, []).append(result) %}
        {% endfor %}
    {% endfor %}
    {% for name, node_ids, is_dataset in readers %}
        {% for id in outstage.upstream(node_ids).intersection(by_tested) | sort %}
            {% for result in by_tested[id] %}
                {% set test_id, has_failed = result.node.unique_id, result.status in ("fail", "error") %}
                {# A test that needs today's events would keep them out for ever. #}
                {% if not (
                    has_failed and is_dataset
                    and "model.outstage.outstage_events" in outstage.upstream(result.node.depends_on.nodes)
                ) %}
                    {% do verdicts.append({"subject": name, "cause": test_id, "has_failed": has_failed}) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(verdicts) }}
{% endmacro %}

{#
    A test's last result replaces what was noted of it. Passing tests mostly change nothing, and need no right to write.
#}
{% macro record_verdicts(run, verdicts) %}
    {% set noted = outstage.failed_tests(run) | map(attribute="cause") | list if verdicts else [] %}
    {% set stale = verdicts | map(attribute="cause") | select("in", noted) | unique(case_sensitive=true) | list %}
    {% set failed, statements = verdicts | selectattr("has_failed") | list, [] %}
    {% do statements.append(
        outstage.delete_where(run.state.holds, "code = 'failed_test' and " ~ outstage.is_in("cause", stale))
    ) if stale %}
    {% if failed %}
        {% do statements.append(
            outstage.insert_select(
                run.state.holds,
                outstage.state_columns("holds"),
                "select distinct 'failed_test' as code, subject, cause, {} as since from {} as failed".format(
                    outstage.literal(run.now),
                    outstage.load_dicts(run, "failed_tests", {"subject": "text", "cause": "text"}, failed),
                ),
            )
        ) %}
    {% endif %}
    {% do outstage.transaction(statements) %}
{% endmacro %}
