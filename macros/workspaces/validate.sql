{# A segment's `problems` and `warnings`, found without writing. Only `with_rows` does it read the stage's rows. #}
{% macro validate_segment(run, segment, with_rows=false) %}
    {# Where nothing is published, whatever an earlier run left says nothing about the stage. #}
    {% set store = outstage.read_store(run) if segment.publishes else {"objects": []} %}
    {% set checked = outstage.check_stage(run, segment, store.objects) %}
    {% set of_objects = checked.findings + (outstage.object_test_holds(run, segment) if segment.publishes else []) %}
    {% set misshapen = outstage.problems_among(of_objects) | map(attribute="subject") | list %}
    {% for name, layout in checked.layouts.items() if name not in misshapen %}
        {% do outstage.show_progress(run, "checking the stage", loop.index0, loop.length) %}
        {% if with_rows %}
            {% set tried = outstage.attempt(run, outstage.check_object_rows, [run, layout]) %}
            {% do of_objects.extend(
                [outstage.found("warehouse_error", name, error=tried.error)] if tried.error else tried.result
            ) %}
        {% elif segment.publishes
            and layout.load_mode != "full" and not outstage.setting_of(segment.stage_holds, name) %}
            {% do of_objects.append(outstage.found("stage_holds_unset", name, segment=segment.name)) %}
        {% endif %}
        {% if (
            store.objects | selectattr("segment", "eq", segment.name) | selectattr("object_name", "eq", name) | list
        ) %}
            {% set load = outstage.describe_load(run, segment, layout, store, {"reset": [], "is_full": false}) %}
            {# A snapshot of an older format is described only by its upgrade. #}
            {% if not load.stored or load.stored.shape_hash %}
                {% do of_objects.extend(outstage.judge_history(run, load, store)) %}
            {% endif %}
        {% endif %}
    {% endfor %}

    {% set findings = outstage.check_settings(run)[segment.name].findings + outstage.idle_settings(run, segment) %}
    {% for each in of_objects %}
        {% do findings.append(dict(each, message=each.subject ~ ": " ~ each.message)) %}
    {% endfor %}
    {% do findings.extend(outstage.check_numeric_ids(run, segment, checked.layouts)) if with_rows %}
    {{ return({"problems": outstage.problems_among(findings), "warnings": outstage.warnings_among(findings)}) }}
{% endmacro %}

{# All that a segment does on a target that is not among its `targets`. Returns its warnings. #}
{% macro check_unpublished(run, segment) %}
    {% set found = outstage.validate_segment(run, segment, with_rows=true) %}
    {% do outstage.fail_on(found.problems, "Segment " ~ segment.name) %}
    {{ return(found.warnings) }}
{% endmacro %}

{# The rows are copied, as a load does, so that a view fails here if any of its columns would. #}
{% macro check_object_rows(run, layout) %}
    {% set rows = outstage.store(run, "incoming_rows", outstage.stage_rows(layout)) %}
    {{ return(outstage.check([outstage.row_problems(rows, layout)])) }}
{% endmacro %}
