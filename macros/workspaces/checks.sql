{# Finds a segment's stage, and runs the rules about it and about the registries. Writes no state. #}
{% macro check_segment(run, segment) %}
    {% set stage = outstage.find_stage(run, segment) %}
    {% set given = outstage.load_registries(run) %}
    {% set all_workspaces = outstage.registry_relation(run, given) %}
    {% set registry = "checked_registry" %}
    {% set stages = outstage.all_stages(run) %}

    {% set of_registry = outstage.nested(
        outstage.registry_problems(registry, given.segments, given.lifecycle, run.engine.name_limit)
    ) %}
    {% if outstage.segments_with(run, "hierarchy", true) %}
        {% set of_hierarchy = outstage.hierarchy_problems(registry, outstage.nested(outstage.lineage(registry))) %}
        {% set of_registry = outstage.all_rows_of([of_registry, outstage.nested(of_hierarchy)]) %}
    {% endif %}
    {% set rules = {
        "registry": "select * from " ~ of_registry ~ " as problems",
        "overlap": outstage.overlap_problems(
            registry,
            run.state.workspaces,
            stages,
            outstage.reserved_schemas(run),
            stage.objects,
            segment.name,
            outstage.unread_segments(run),
        ),
        "model": outstage.model_clashes(registry, outstage.built_relations(run), stage.objects, segment),
        "deletions": outstage.deletion_tables(stage.objects, stage.all_objects, segment),
        "stage": outstage.stage_problems(stage.objects, segment, stage.location),
        "warning": outstage.stage_warnings(
            stage.objects,
            stage.models,
            outstage.given_values("object_name", segment.shared + segment.grain | list + segment.global_keys),
            segment,
            stage.location,
        ),
    } %}
    {% if segment.hierarchy %}
        {% do rules.update(parent=outstage.outside_parents(registry, segment.name)) %}
    {% endif %}
    {% if segment.targets is none %}
        {% do rules.update(target=outstage.untargeted_readers(registry, segment.name)) %}
    {% endif %}
    {% set findings = outstage.query(outstage.with_steps(
        {registry: "select * from " ~ all_workspaces ~ " as all_workspaces"},
        "select * from (" ~ outstage.findings(rules) ~ ") as findings order by topic, subject, code, message",
    )) %}
    {% for finding in findings if finding.code == "empty_stage" %}
        {% do finding.update(message=outstage.missing_database(stage.location[0]) or finding.message) %}
    {% endfor %}
    {% set unsound = findings | selectattr("topic", "eq", "registry") | map(attribute="subject") | list %}
    {% set clashes = findings | selectattr("topic", "eq", "model") | list %}
    {% set tolerated = [] if segment.strict else clashes | selectattr("code", "eq", "model_in_workspace") | list %}
    {% set of_registries = findings | selectattr("topic", "in", ["registry", "overlap"]) %}
    {{ return({
        "stage": stage,
        "registry": all_workspaces,
        "clients": outstage.nested(outstage.stage_clients(all_workspaces, stages, segment.name)),
        "sound_segments": run.settings.segments | reject("in", unsound) | list,
        "registry_problems": of_registries | selectattr("subject", "eq", segment.name) | list,
        "stage_problems": (
            findings | selectattr("topic", "in", ["stage", "target"]) | list + clashes | reject("in", tolerated) | list
        ),
        "warnings": (
            findings | selectattr("topic", "in", ["warning", "deletions", "parent"]) | list
            + tolerated
            + outstage.read_registries(run).warnings | selectattr("subject", "eq", segment.name) | list
        ),
    }) }}
{% endmacro %}

{# Reads the stage's client IDs, but only where a registry's are numbers and an object's are text. #}
{% macro check_numeric_ids(run, segment, checked, stage) %}
    {% set read = outstage.read_registries(run) %}
    {% if not (read.entries + read.lifecycle) | selectattr(0, "eq", segment.name) | map("last") | select | list %}
        {{ return([]) }}
    {% endif %}
    {% set findings = [] %}
    {% set fields = outstage.fields_relation(run, stage.columns.values() | sum(start=[])) %}
    {% for column in outstage.query(outstage.text_client_columns(stage.objects, fields)) if not findings %}
        {% set ids %}
            select distinct {{ outstage.exact_text(outstage.quoted(column.stage_name)) }} as x__client_id
            from {{ outstage.stage_relation(stage, column.identifier) }}
            union
            select client_id from {{ run.state.slices }} as slices where segment = {{ outstage.literal(segment.name) }}
        {% endset %}
        {% set rule = outstage.mistaken_numbers(outstage.nested(ids), checked.registry, segment.name) %}
        {# An object that cannot be read fails by itself when it is loaded. #}
        {% do findings.extend(outstage.attempt(run, outstage.check, [{"number": rule}]).result or []) %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}

{# The output_stage test: the same rules on one relation, with no settings, state or work table. #}
{% macro check_stage_model(relation, grain, is_shared, client_column) %}
    {% set name = relation.identifier | lower %}
    {% set columns = outstage.given_rows(outstage.stage_column_columns(), outstage.column_rows(relation, name, name)) %}
    {% set grains = outstage.given_grains({name: grain or []}) %}
    {% set fields = outstage.nested(outstage.stage_fields(columns, grains, client_column | trim | lower)) %}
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
            "it has no " ~ client_column ~ ", so every workspace gets every row. Add the column, or give this test"
            ~ " shared: true."
        ) %}
        {% do findings.append({"code": "not_split_by_client", "subject": name, "message": message}) %}
    {% endif %}
    {{ return(findings) }}
{% endmacro %}
