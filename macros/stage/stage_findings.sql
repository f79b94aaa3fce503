{# Where a segment's settings and its stage's list of objects disagree. A failure stops its load, and no withdrawal. #}
{% macro stage_findings(segment, location, objects, models) %}
    {% set name, findings = segment.name, [] %}
    {% if not objects %}
        {% set cause = outstage.missing_database(location[0]) %}
        {% set code = "unlisted_stage" if segment.strict and segment.lists_models else "empty_stage" %}
        {% do findings.append(
            outstage.found("warehouse_error", name, error=cause)
            if cause
            else outstage.found(code, name, place=location | join("."), prefix=segment.prefix)
        ) %}
    {% endif %}

    {% set reserved = [
        "export_summary" if segment.has_summary_view, "manifest.json" if segment.files
    ] | select | list %}
    {% set listed = models | selectattr("is_listed") | map(attribute="node.name") | list %}
    {% for object in objects.values() %}
        {% set facts = {"object": object.object_name, "table": object.table_name} %}
        {% do findings.append(outstage.found("reserved_table_name", name, **facts)) if object.table_name in reserved %}
        {% for model in object.models if not model.is_listed %}
            {% set code = "other_version" if model.node.name in listed else "unlisted_model" %}
            {% do findings.append(outstage.found(code, name, model=model.node.name, **facts)) %}
        {% endfor %}
    {% endfor %}
    {% for model in models if not model.is_in_stage %}
        {% do findings.append(
            outstage.found(
                "model_outside_stage", name, model=model.node.name, schema=location[1], prefix=segment.prefix
            )
        ) %}
    {% endfor %}

    {% for object in segment.hide if object not in objects %}
        {% do findings.append(outstage.found("unknown_hidden_object", name, object=object)) %}
    {% endfor %}
    {% set keys = ["shared", "grain", "global_keys", "stage_holds", "max_shrink", "order_by", "renamed_columns"] %}
    {% for key in keys %}
        {% for object in segment[key] | unique if object and object not in objects %}
            {% do findings.append(
            outstage.found("unknown_object", name, key=key, object=object, nearest=outstage.nearest(object, objects))
        ) %}
        {% endfor %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}
