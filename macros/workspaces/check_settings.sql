{#
    Finds every segment's stage, and runs the rules about the registries, once in a command. Writes no state. By
    segment:
    stage              see find_stage
    registry_problems  what keeps its registry from being applied
    problems           those, and all else that stops the segment as a whole
    stops              what stops only one of its entries
    findings           all of these, and the warnings
#}
{% macro check_settings(run) %}
    {% if "checked" in run.done %} {{ return(run.done.checked) }} {% endif %}
    {% set stages, rows = {}, [] %}
    {% for name, segment in run.settings.segments.items() %}
        {% do stages.update({name: outstage.find_stage(run, segment)}) %}
        {% for object in stages[name].objects.values() %}
            {% do rows.append([
                name, stages[name].location | join("."), object.object_name, outstage.identifier_of(run, object)
            ]) %}
        {% endfor %}
    {% endfor %}
    {% set objects = outstage.load_rows(
        run, "stage_objects", {"segment": "text", "place": "text", "object_name": "text", "identifier": "text"}, rows
    ) %}
    {% set given, registry = outstage.load_registries(run), "x__registry" %}
    {% set rules = [
        outstage.registry_problems(registry, given.segments, given.lifecycle, run.engine),
        outstage.overlap_problems(
            registry, run.state.workspaces, objects, outstage.reserved_schemas(run), outstage.unread_segments(run)
        ),
        outstage.exposed_workspaces(registry, given.segments, outstage.built_relations(run), objects),
    ] %}
    {% if outstage.segments_with(run, "hierarchy", true) %}
        {% do rules.append(outstage.hierarchy_problems(registry, outstage.nested(outstage.lineage(registry)))) %}
    {% endif %}
    {% set standing = outstage.nested(
        outstage.standing_entries(outstage.registry_relation(run, given), run.state.workspaces)
    ) %}
    {% set all = outstage.check(rules, {registry: standing}) + outstage.read_registries(run).warnings %}
    {% set entry_codes = (
        outstage.problems_among(all) | selectattr("item_count") | map(attribute="code") | unique | list
    ) %}
    {% set refused = outstage.refuse_entries(run, standing, rules, entry_codes) if entry_codes else {} %}

    {# These do not keep a registry from being applied, so its handovers and revokes are made. #}
    {% set checked, exposures = {}, ["model_is_workspace_table", "model_in_workspace"] %}
    {% for name, segment in run.settings.segments.items() %}
        {% set own = outstage.waived(
            all | selectattr("subject", "eq", name), [] if segment.strict else outstage.lenient_codes()
        ) %}
        {% set whole, stops = [], refused.get(name, []) | list %}
        {% for each in outstage.problems_among(own) if not (each.item_count and name in refused) %}
            {% if each.code in exposures %}
                {% do stops.append(dict(each, workspace_id=each.id, schema_name=each.schema, table_name="registry")) %}
            {% else %} {% do whole.append(each) %}
            {% endif %}
        {% endfor %}
        {% set registry_problems = whole | rejectattr("code", "eq", "targets_required") | list %}
        {% do checked.update({name: {
            "stage": stages[name],
            "registry_problems": registry_problems,
            "problems": registry_problems or whole + outstage.problems_among(stages[name].findings),
            "stops": stops,
            "findings": own + stages[name].findings,
        } }) %}
    {% endfor %}
    {% do run.done.update(checked=checked) %}
    {{ return(checked) }}
{% endmacro %}

{# The name of an object's table in a workspace, as the catalog spells it. #}
{% macro identifier_of(run, object) %}
    {{ return([object.table_name] | map(run.identifier_case) | first) }}
{% endmacro %}

{# check_objects for a segment's stage. `objects` are rows of outstage_objects. #}
{% macro check_stage(run, segment, objects) %}
    {% set checked, neighbours, once_split = outstage.check_settings(run), [], [] %}
    {% set stage = checked[segment.name].stage %}
    {% for name, other in checked.items() if other.stage.location == stage.location
        and (name == segment.name or other.stage.objects | select("in", stage.objects) | list) %}
        {% do neighbours.append(name) %}
    {% endfor %}
    {# Until this segment has loaded an object, other segments count, so that a rename forgets nothing. #}
    {% set loaded = (
        objects | selectattr("segment", "eq", segment.name) | selectattr("load_mode") | map(attribute="object_name")
        | list
    ) %}
    {% for object in objects
        if object.once_had_client_id and (object.segment == segment.name or object.object_name not in loaded) %}
        {% do once_split.append(object.object_name) %}
    {% endfor %}
    {% set clients = outstage.rows_where(outstage.registry_relation(run), outstage.is_in("segment", neighbours)) %}
    {{ return(outstage.check_objects(run, segment, stage, clients, once_split)) }}
{% endmacro %}

{# A failed test holds each object that reads what it tests. One of a registry holds them all. #}
{% macro object_test_holds(run, segment) %}
    {% if not outstage.failed_tests(run) %} {{ return([]) }} {% endif %}
    {% set command, findings = "outstage run " ~ segment.name, [] %}
    {% set of_registry = outstage.registry_test_holds(run, segment) %}
    {% for name, object in outstage.check_settings(run)[segment.name].stage.objects.items() %}
        {% set node_ids = object.models | map(attribute="node.unique_id") | list %}
        {% for each in of_registry + outstage.test_holds(run, name, node_ids, command) %}
            {% do findings.append(dict(each, subject=name)) %}
        {% endfor %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}

{% macro registry_test_holds(run, segment) %}
    {{ return(outstage.test_holds(run, segment.name, outstage.origin_ids(segment), "outstage run " ~ segment.name)) }}
{% endmacro %}

{# Reads the stage's client IDs, but only where a registry's are numbers and an object's are text. #}
{% macro check_numeric_ids(run, segment, layouts) %}
    {% set read, findings = outstage.read_registries(run), [] %}
    {% set has_numbers = (
        (read.entries + read.lifecycle) | selectattr("segment", "eq", segment.name) | selectattr("is_numeric") | list
    ) %}
    {% for layout in layouts.values()
        if has_numbers and not findings and layout.has_client_id and layout.controls.x__client_id.kind == "text" %}
        {% set ids %}
            select distinct {{ outstage.exact_text(layout.controls.x__client_id.sql) }} as x__client_id
            from {{ layout.relation }}
            union
            select client_id from {{ run.state.slices }} as slices
            where snapshot_name
                in (
                    select snapshot_name from {{ run.state.objects }} as objects
                    where segment = {{ outstage.literal(segment.name) }}
                )
        {% endset %}
        {% set rule = outstage.mistaken_numbers(outstage.nested(ids), outstage.registry_relation(run), segment.name) %}
        {# An object that cannot be read fails by itself when it is loaded. #}
        {% do findings.extend(outstage.attempt(run, outstage.check, [[rule]]).result or []) %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}
