{# A segment's `problems` and `warnings`, found without writing. Only `with_rows` does it read the stage's rows. #}
{% macro validate_segment(given_run, segment, with_rows=false) %}
    {# Where nothing is published, whatever an earlier run left says nothing about the stage. #}
    {% set run = given_run if segment.publishes else dict(given_run, state=outstage.blank_state()) %}
    {% set checked = outstage.check_segment(run, segment) %}
    {% set stage = outstage.check_objects(run, segment, checked, outstage.read_catalog(run), []) %}
    {% set findings = [] %}
    {% for row in stage.finding_rows %}
        {% do findings.append(
            {"topic": row.topic, "code": row.code, "subject": row.subject, "message": row.subject ~ ": " ~ row.message}
        ) %}
    {% endfor %}
    {% set problems = findings | selectattr("topic", "eq", "problem") | list %}
    {% if with_rows %}
        {% do problems.extend(
            outstage.check_stage_rows(run, stage, problems | map(attribute="subject") | list)
            + outstage.check_numeric_ids(run, segment, checked, stage)
        ) %}
    {% endif %}
    {% set unsplit = findings | selectattr("code", "eq", "not_listed_as_shared") %}
    {{ return({
        "problems": checked.registry_problems + checked.stage_problems + problems,
        "warnings": (
            checked.warnings
            + outstage.idle_setting_warnings(given_run, segment)
            + unsplit | selectattr("topic", "eq", "warning") | list
        ),
    }) }}
{% endmacro %}

{# All that a segment does on a target that is not among its `targets`. Returns its warnings. #}
{% macro check_unpublished(run, segment) %}
    {% set found = outstage.validate_segment(run, segment, with_rows=true) %}
    {% do outstage.fail_on(found.problems, "Segment " ~ segment.name) %}
    {{ return(found.warnings) }}
{% endmacro %}

{% macro blank_state() %}
    {% set state = {} %}
    {% for name, table in outstage.state_tables().items() %}
        {% do state.update({name: outstage.no_rows(table.columns)}) %}
    {% endfor %}
    {{ return(state) }}
{% endmacro %}

{# The rules about rows that a first load would run, for each object but the `misshapen` ones. #}
{% macro check_stage_rows(run, stage, misshapen) %}
    {% set plans, columns = stage.plans, stage.columns %}
    {% set problems = [] %}
    {% for object in stage.rows if object.object_name not in misshapen %}
        {% do outstage.show_progress(run, "checking the stage", loop.index0, loop.length) %}
        {% set name = object.object_name %}
        {% set layout = outstage.layout_of(plans[name][0], columns[name]) %}
        {% set rows = outstage.stage_rows(outstage.stage_relation(stage, object.identifier), layout) %}
        {% set checked = outstage.attempt(run, outstage.check_object_rows, [run, rows, layout]) %}
        {% set unread = {"code": "unreadable_object", "message": checked.error} %}
        {% for finding in ([unread] if checked.error else checked.result) %}
            {% do problems.append({"code": finding.code, "subject": name, "message": name ~ ": " ~ finding.message}) %}
        {% endfor %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}

{# The rows are copied, as a load does, so that a view fails here if any of its columns would. #}
{% macro check_object_rows(run, select, layout) %}
    {% set rows = outstage.store(run, "incoming_rows", select) %}
    {{ return(outstage.check({"faulty": outstage.row_problems(rows, layout)})) }}
{% endmacro %}
