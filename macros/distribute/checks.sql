{# Finds a segment's stage, and runs the rules about it and about the registries. Writes no state. #}
{% macro check_segment(run, segment) %}
    {% set stage = outstage.find_stage(run, segment) %}
    {% set given = outstage.load_registries(run) %}
    {% set registry = outstage.store(run, "registry", outstage.registry(given.entries, given.lifecycle)) %}
    {% set stages = outstage.all_stages(run) %}

    {% set findings = outstage.check({
        "registry": outstage.registry_problems(registry, given.segments, given.lifecycle, run.engine.name_limit),
        "overlap": outstage.overlap_problems(
            registry, run.state.workspaces, stages, outstage.reserved_schemas(run), stage.objects, segment.name
        ),
        "stage": outstage.stage_problems(stage.objects, segment, stage.location),
        "warning": outstage.stage_warnings(
            stage.objects,
            stage.models,
            outstage.given_values("object_name", segment.shared + segment.grain | list),
            segment,
            stage.location,
        ),
    }) %}
    {% set unsound = findings | selectattr("topic", "eq", "registry") | map(attribute="subject") | list %}
    {{ return({
        "stage": stage,
        "registry": registry,
        "sound_segments": run.settings.segments | reject("in", unsound) | list,
        "registry_problems": findings | selectattr(
            "topic", "in", ["registry", "overlap"]
        ) | selectattr("subject", "eq", segment.name) | list,
        "stage_problems": findings | selectattr("topic", "eq", "stage") | list,
        "warnings": findings | selectattr("topic", "eq", "warning") | list,
    }) }}
{% endmacro %}

{#
    Reads each stage object's columns, decides how to load it, and runs the rules about it. Writes no state.
    Returns `stage` with the work tables `fields`, `plan` and `findings`, whose topic is problem or warning.
#}
{% macro check_objects(run, segment, stage, catalog, reset) %}
    {% set state = run.state %}
    {% set described = outstage.describe_stage(run, stage) %}
    {% set grains = outstage.given_grains(segment.grain) %}
    {% set fields = outstage.store(run, "stage_fields", outstage.stage_fields(described.columns, grains)) %}
    {% set changes = outstage.nested(outstage.field_changes(fields, state.fields, segment.name)) %}

    {% set layouts = outstage.nested(outstage.stage_layouts(fields, segment.shared)) %}
    {% set stored = outstage.nested(outstage.stored_objects(state.objects, catalog, run.home[1])) %}
    {% set plan = outstage.store(
        run,
        "snapshot_plan",
        outstage.snapshot_plan(
            layouts, stored, state.fields, changes, segment.name, run.settings.segments | list, reset
        ),
    ) %}

    {% set doubts = outstage.nested(outstage.column_doubts(fields, plan)) %}
    {% set findings = outstage.store(run, "findings", outstage.object_findings(
        outstage.nested(outstage.object_problems(stage.objects, described.errors)),
        outstage.nested(outstage.column_problems(fields, grains)),
        doubts,
        outstage.nested(outstage.history_problems(plan, segment.name)),
        outstage.nested(outstage.object_warnings(plan, changes)),
    )) %}
    {{ return(dict(stage, fields=fields, plan=plan, findings=findings)) }}
{% endmacro %}

{% macro validate_segment(run, segment) %}
    {% set checked = outstage.check_segment(run, segment) %}
    {% set stage = outstage.check_objects(run, segment, checked.stage, outstage.read_catalog(run), []) %}
    {% set object_problems = outstage.query(
        "select code, subject, subject || ': ' || message as message from " ~ stage.findings
        ~ " where topic = 'problem' order by 2, 1, 3"
    ) %}
    {{ return(
        {"problems": checked.registry_problems + checked.stage_problems + object_problems, "warnings": checked.warnings}
    ) }}
{% endmacro %}

{# The output_stage test: the same rules on one relation, with no settings, state or work table. #}
{% macro check_stage_model(relation, grain, is_shared) %}
    {% set name = relation.identifier | lower %}
    {% set columns = outstage.given_rows(outstage.stage_column_columns(), outstage.column_rows(relation, name, name)) %}
    {% set grains = outstage.given_grains({name: grain or []}) %}
    {% set fields = outstage.nested(outstage.stage_fields(columns, grains)) %}
    {% set layouts = outstage.nested(outstage.stage_layouts(fields, [name] if is_shared else [])) %}

    {% set findings = outstage.check({
        "column": outstage.column_problems(fields, grains),
        "doubt": "select * from (" ~ outstage.column_doubts(fields, layouts) ~ ") as doubts where not is_vouched_for",
    }) %}
    {% set object = outstage.query("select * from " ~ layouts ~ " as layouts")[0] %}
    {% if not findings %}
        {% set layout = outstage.layout_of(object, outstage.query("select * from " ~ fields ~ " as fields")) %}
        {% do findings.extend(
            outstage.query(outstage.row_problems(outstage.nested(outstage.stage_rows(relation, layout)), layout))
        ) %}
    {% endif %}
    {% if not object.has_client_id and not is_shared %}
        {% set message = (
            "it has no x__client_id, so every workspace gets every row. Add the column, or give this test shared: true."
        ) %}
        {% do findings.append({"code": "not_split_by_client", "subject": name, "message": message}) %}
    {% endif %}
    {{ return(findings) }}
{% endmacro %}
