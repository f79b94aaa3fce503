{#
    Brings each object's snapshot and slices up to date with the stage. One that fails stops no other. Adds the loads'
    warnings to stage.findings.
#}
{% macro load_snapshots(run, segment, stage, catalog, failures, request) %}
    {% set findings = stage.finding_rows | selectattr("topic", "eq", "problem") %}
    {% set problems = dict(findings | groupby("subject", case_sensitive=true)) %}

    {% set failed, warnings = [], [] %}
    {% for object in stage.rows %}
        {% do outstage.show_progress(run, "reading the stage", loop.index0, loop.length) %}
        {% set name = object.object_name %}
        {% if name in problems %} {% set loaded = {"result": {"problems": problems[name]} } %}
        {% elif name in request.failed_inputs %}
            {% set loaded = {
                "error": "it reads the events, and the dataset " ~ request.failed_inputs[name]
                ~ " failed in this run. Mend that and run again."
            } %}
        {% else %}
            {% set plan = stage.plans[name][0] %}
            {% set load = dict(
                plan,
                segment=segment.name,
                settings=segment,
                layout=outstage.layout_of(plan, stage.columns[name]),
                relation=outstage.stage_relation(stage, object.identifier),
                watermarks=stage.watermarks.get(name, [none])[0],
                is_full=request.is_full,
                catalog=catalog,
                history_sources=stage.history_sources.get(name, []),
            ) %}
            {% set loaded = outstage.attempt(run, outstage.load_snapshot, [run, load, stage]) %}
        {% endif %}
        {% set message = loaded.error or outstage.problem_list(loaded.result.problems) %}
        {% if message %} {% do failed.append(["load", none, object.table_name, name ~ ": " ~ message]) %}
        {% else %}
            {% for warning in loaded.result.warnings %}
                {% do warnings.append(dict(warning, topic="warning", subject=name)) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {% do outstage.add_rows(run, failures, outstage.failure_columns(), failed) %}
    {% if warnings %}
        {% do stage.update(findings=outstage.findings_relation(run, stage.finding_rows + warnings)) %}
    {% endif %}
{% endmacro %}

{#
    Loads one object in one transaction, unless there are `problems`. Returns those and its `warnings`. `planned` is
    its row of snapshot_plan, with its `layout`, its `relation` in the stage, its `watermarks` and its segment's
    `settings`.

    Each method in methods/ is two macros. The first reads the stage, writes no state, and returns the change:
    problems, warnings  what the rules found in the stage's rows
    is_empty            whether there is nothing to write
    new_rows            the snapshot as it would be
    old_rows            for a keyed object, the history that it starts from
    The second takes the change, and returns the statements that make it.
#}
{% macro load_snapshot(run, planned, stage) %}
    {% set load = dict(planned, method="rebuild") if outstage.has_finer_history(run, planned) else planned %}
    {% set read, write = {
        "rebuild": [outstage.read_rebuild, outstage.write_rebuild],
        "mirror": [outstage.read_mirror, outstage.write_mirror],
        "increment": [outstage.read_increment, outstage.write_increment],
    }[load.method] %}
    {% if load.needs_recheck and load.has_snapshot and load.stored_shape %}
        {% do outstage.remeasure(run, load) %}
    {% endif %}
    {% set change = read(run, load) %}
    {% if change.problems %} {{ return(change) }} {% endif %}
    {% set verdict = outstage.judge_change(run, load, change) %}
    {% if verdict.problems %} {{ return(verdict) }} {% endif %}

    {% set statements = [] if change.is_empty else write(run, load, change) %}
    {% if load.has_new_fields %}
        {% do statements.append(outstage.delete_where(run.state.fields, outstage.of_object(load))) %}
        {% set columns = outstage.fields_relation(run, stage.columns[load.object_name]) %}
        {% set fields = outstage.published_fields(columns, load) %}
        {% do statements.append(outstage.insert_select(run.state.fields, outstage.state_columns("fields"), fields)) %}
    {% endif %}
    {% if load.needs_recheck %}
        {% do statements.append(
            outstage.update_where(run.state.objects, {"needs_recheck": false}, outstage.of_object(load))
        ) %}
    {% endif %}
    {% do outstage.transaction(statements) %}
    {% do outstage.carry_history(run, load, load.history_sources) %}
    {{ return({"problems": [], "warnings": (change.warnings or []) + verdict.warnings}) }}
{% endmacro %}

{% macro of_object(load) %}
    {{ return(outstage.matching({"segment": load.segment, "table_name": load.table_name})) }}
{% endmacro %}
