{#
    Reads each stage object's columns, and in one statement decides how to load it and runs the rules about it. Writes
    no state. Returns the stage of `checked` with:
    plan            a relation
    findings        a relation whose topic is problem or warning, and `finding_rows`, the same as a list
    plans, columns, watermarks, history_sources
                    each object's rows of snapshot_plan, stage_fields, watermark_range and sources_of_history
#}
{% macro check_objects(run, segment, checked, catalog, reset) %}
    {% set state, stage = run.state, checked.stage %}
    {% set described = outstage.describe_stage(run, stage) %}
    {% set grains, hidden = outstage.given_grains(segment.grain), outstage.given_hidden(segment.hide) %}
    {% set workspaces = outstage.rows_where(checked.registry, outstage.matching({"segment": segment.name})) %}
    {% set steps = {
        "x__clients": "select * from " ~ checked.clients ~ " as clients",
        "x__all_fields": outstage.stage_fields(described.columns, grains, segment.client_column),
        "x__fields": (
            outstage.unhidden_fields("x__all_fields", hidden) if segment.hide else "select * from x__all_fields"
        ),
        "x__changes": outstage.field_changes("x__fields", state.fields, segment.name),
        "x__layouts": outstage.stage_layouts("x__fields", segment.shared),
        "x__stored": outstage.stored_objects(state.objects, catalog, run.home[1]),
        "x__plan": outstage.snapshot_plan(
            "x__layouts",
            "x__stored",
            state.fields,
            "x__changes",
            "x__clients",
            segment,
            run.settings.segments | list,
            reset,
        ),
    } %}

    {% set of_columns = [outstage.nested(outstage.column_problems("x__fields", grains))] %}
    {% if segment.hide %}
        {% do of_columns.append(outstage.nested(outstage.hide_problems("x__all_fields", hidden))) %}
    {% endif %}
    {% set findings = outstage.object_findings(
        outstage.nested(outstage.object_problems(stage.objects, described.errors)),
        outstage.all_rows_of(of_columns),
        outstage.nested(outstage.column_doubts("x__fields", "x__plan")),
        outstage.nested(outstage.history_problems("x__plan", segment.name)),
        outstage.nested(outstage.object_warnings("x__plan", "x__changes")),
        outstage.all_rows_of([
            outstage.nested(outstage.unsplit_objects("x__plan", "x__all_fields", workspaces, segment)),
            outstage.nested(outstage.padded_clients("x__fields", "x__clients", segment.strict)),
        ]),
    ) %}

    {% set watermarks = outstage.watermark_range(state.slices, "x__plan", segment.name, run.now) %}
    {% set parts = {
        "plans": ["x__plan", outstage.snapshot_plan_columns()],
        "columns": ["x__fields", outstage.stage_field_columns()],
        "watermarks": [outstage.nested(watermarks), outstage.watermark_range_columns()],
        "history_sources": [outstage.history_sources(run, segment, "x__stored"), outstage.history_source_columns()],
        "findings": [outstage.nested(findings), outstage.object_finding_columns()],
    } %}
    {% set rows = outstage.query(outstage.with_steps(
        steps, "select * from (" ~ outstage.side_by_side(parts) ~ ") as parts order by subject, code, message, segment"
    )) %}

    {% set found = dict(rows | groupby("x__part")) %}
    {% set result = dict(stage, finding_rows=found.get("findings", [])) %}
    {% for part in parts if part != "findings" %}
        {% do result.update({part: dict(found.get(part, []) | groupby("object_name", case_sensitive=true))}) %}
    {% endfor %}
    {{ return(dict(
        result,
        plan=outstage.load_dicts(run, "snapshot_plan", outstage.snapshot_plan_columns(), found.get("plans", [])),
        findings=outstage.findings_relation(run, result.finding_rows),
    )) }}
{% endmacro %}

{% macro load_dicts(run, name, columns, rows) %}
    {{ return(outstage.load_rows(run, name, columns, outstage.values_of(rows, columns))) }}
{% endmacro %}

{% macro findings_relation(run, rows) %}
    {{ return(outstage.load_dicts(run, "findings", outstage.object_finding_columns(), rows)) }}
{% endmacro %}

{% macro fields_relation(run, rows) %}
    {{ return(outstage.load_dicts(run, "stage_fields", outstage.stage_field_columns(), rows)) }}
{% endmacro %}
