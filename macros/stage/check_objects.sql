{#
    Reads the columns of each object of a stage, and runs the rules about them. Writes no state. Returns the `layouts`
    of those that can be read, and the `findings`, whose subject is the object.
    clients     the client_id and segment of each workspace that the stage can reach
    once_split  the objects that have had a client column
#}
{% macro check_objects(run, segment, stage, clients, once_split) %}
    {% set layouts, findings, columns = {}, [], [] %}
    {% for name, object in stage.objects.items() %}
        {% set unreadable = outstage.unreadable(run, name, object) or (
            object.deletions and outstage.unreadable(run, name, object.deletions)
        ) %}
        {% set read = {} if unreadable else outstage.attempt(run, outstage.read_object, [segment, object]) %}
        {% if read.result %}
            {% do layouts.update({name: read.result}) %} {% do columns.extend(read.result.columns) %}
            {% do findings.extend(outstage.layout_findings(segment, read.result, name in once_split)) %}
        {% else %} {% do findings.append(unreadable or outstage.found("warehouse_error", name, error=read.error)) %}
        {% endif %}
    {% endfor %}

    {% set split = layouts.values() | selectattr("has_client_id") | map(attribute="name") | list %}
    {# A client_column that no object has is mistyped, and would send every row to everyone. #}
    {% set is_strict = segment.strict or (segment.client_column != "x__client_id" and not split) %}
    {% set unsplit = layouts | reject("in", split + once_split + segment.shared) | list %}
    {% set given = outstage.load_dicts(run, "stage_columns", outstage.stage_column_columns(), columns) %}
    {% for each in outstage.check([
        outstage.column_problems(given, run.engine),
        outstage.suspect_columns(given),
        outstage.client_problems(given, outstage.given_values("object_name", unsplit), clients, segment, is_strict),
    ]) %}
        {# Listing an object without a client column under shared vouches for its other columns. #}
        {% set is_vouched_for = each.subject in segment.shared and each.subject not in split %}
        {% set lenient = (
            ([] if segment.strict else outstage.lenient_codes()) | reject("eq", is_strict and "not_listed_as_shared")
        ) %}
        {% do findings.extend(
            outstage.waived(
                [each], lenient | list + (["unknown_control", "control_lookalike"] if is_vouched_for else [])
            )
        ) %}
    {% endfor %}
    {{ return({"layouts": layouts, "findings": findings}) }}
{% endmacro %}

{# Why a table of the stage cannot even be described, or none. #}
{% macro unreadable(run, object_name, table) %}
    {% if table.relations | length != 1 %}
        {{ return(outstage.found("ambiguous_object" if table.relations else "model_not_built", object_name)) }}
    {% elif run.engine.unsendable_names and modules.re.fullmatch(run.engine.unsendable_names, table.object_name) %}
        {{ return(outstage.found("unsendable_name", object_name, noun="the name", name=table.object_name)) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}

{# An object's layout, with its table_name and the layout of its `deletions`, if it has such a table. #}
{% macro read_object(segment, object) %}
    {% set grain, deletions = segment.grain.get(object.object_name, []), object.deletions %}
    {{ return(
        dict(
            outstage.read_layout(object.object_name, object.relations[0], grain, segment.client_column),
            table_name=object.table_name,
            deletions=deletions and outstage.read_layout(
                deletions.object_name, deletions.relations[0], [], segment.client_column
            ),
        )
    ) }}
{% endmacro %}

{# Where the settings, or an object's past, disagree with its layout. #}
{% macro layout_findings(segment, layout, was_split) %}
    {% set name, is_shared = layout.name, layout.name in segment.shared %}
    {% set findings = outstage.named_column_findings(layout, segment.grain.get(name, []), segment.hide.get(name, [])) %}
    {% for term in segment.order_by.get(name, []) if not outstage.column_named(layout, term.column) %}
        {% do findings.append(outstage.found("unknown_order_column", name, name=term.column)) %}
    {% endfor %}
    {% for code, applies in {
        "lost_client_id": was_split and not layout.has_client_id and not is_shared,
        "shared_but_split": is_shared and layout.has_client_id,
        "deletions_without_key": layout.load_mode == "append" and "x__deleted" in layout.controls,
        "global_keys_unused": (
            name in segment.global_keys and not (layout.has_client_id and layout.load_mode == "upsert")
        ),
        "unusable_deletions": layout.deletions and not outstage.can_delete(layout.deletions, layout),
    }.items() if applies %}
        {% do findings.append(
            outstage.found(code, name, segment=segment.name, deletions=layout.deletions and layout.deletions.name)
        ) %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}

{% macro can_delete(deletions, layout) %}
    {% set names = deletions.fields | map(attribute="folded") | list %}
    {{ return(
        layout.load_mode == "upsert"
        and deletions.controls.get("x__timestamp", {}).get("kind") in ("timestamp", "zoned_timestamp")
        and deletions.has_client_id == layout.has_client_id
        and not layout.key_fields | rejectattr("folded", "in", names) | list
    ) }}
{% endmacro %}

{# A column is named as in the stage or as in a workspace. A typo in `hide` must not expose the real one. #}
{% macro named_column_findings(layout, grain, hidden) %}
    {% set findings = [] %}
    {% for name in grain if not outstage.column_named(layout, name).field_name %}
        {% do findings.append(outstage.found("unknown_grain", layout.name, name=name)) %}
    {% endfor %}
    {% for name in hidden %}
        {% set column = outstage.column_named(layout, name) %}
        {% if not column %}
            {% set nearest = outstage.nearest(name, layout.columns | map(attribute="name")) %}
            {% do findings.append(outstage.found("unknown_hidden_column", layout.name, name=name, nearest=nearest)) %}
            {% elif "control" in column or column.folded_field in layout.key_fields | map(attribute="folded") %}
            {% set code = "hidden_control" if "control" in column else "hidden_key" %}
            {% do findings.append(outstage.found(code, layout.name, column=column.name)) %}
        {% endif %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}

{# The output_stage test: the same rules on one relation, with no settings, state or work table. #}
{% macro check_stage_model(relation, grain, is_shared, client_column) %}
    {% set name = outstage.folded(relation.identifier) %}
    {% set layout = outstage.read_layout(name, relation, grain or [], outstage.folded(client_column | trim)) %}
    {% set columns = outstage.given_rows(
        outstage.stage_column_columns(), outstage.values_of(layout.columns, outstage.stage_column_columns())
    ) %}
    {% set rules = [outstage.column_problems(columns, outstage.engine())] %}
    {% do rules.append(outstage.suspect_columns(columns)) if layout.has_client_id or not is_shared %}
    {% set findings = outstage.named_column_findings(layout, grain or [], []) + outstage.check(rules) %}
    {% if not findings %}
        {% do findings.extend(
            outstage.check([outstage.row_problems(outstage.nested(outstage.stage_rows(layout)), layout)])
        ) %}
    {% endif %}
    {% if not layout.has_client_id and not is_shared %}
        {% do findings.append(outstage.found("not_split_by_client", name, client_column=client_column)) %}
    {% endif %}
    {{ return(findings) }}
{% endmacro %}
