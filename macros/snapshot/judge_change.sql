{#
    Runs the rules about what a load would do to an object, as one statement, and returns `problems` and `warnings`.
    A rule whose topic starts with held stops the load until the user accepts it.
#}
{% macro judge_change(run, load, change) %}
    {% set is_accepted = outstage.is_accepted(run, load.object_name) %}
    {% set rules = {} %}
    {% if load.snapshot_name and not change.is_empty and not load.is_reset %}
        {% do rules.update(outstage.shrink_rules(run, load, change, is_accepted)) %}
        {% do rules.update(outstage.ownership_rules(load, change, is_whole=not change.changed_rows)) %}
        {% if change.old_fields and not is_accepted %}
            {% do rules.update(outstage.history_rules(run, load, change.old_fields)) %}
        {% endif %}
    {% endif %}

    {% set verdict, holds = {"problems": [], "warnings": []}, [] %}
    {% set findings = outstage.casting_history(
        run, load, change, outstage.check, rules, is_check="held_cast" in rules
    ) if rules else [] %}
    {% for finding in findings %}
        {% if finding.topic.startswith("held") %} {% do holds.append(finding.message) %}
        {% elif finding.topic == "suspected_move" %}
            {% do verdict.warnings.extend(outstage.check(outstage.ownership_rules(load, change, is_whole=true))) %}
        {% else %} {% do verdict.warnings.append(finding) %}
        {% endif %}
    {% endfor %}
    {% if holds %}
        {% set advice = outstage.accept_advice(run, "outstage run " ~ load.segment, load.object_name) %}
        {% do verdict.problems.append({"message": holds | join(" Also, ") ~ " " ~ advice}) %}
    {% endif %}
    {{ return(verdict) }}
{% endmacro %}

{% macro shrink_rules(run, load, change, is_accepted) %}
    {% if load.method == "increment" and load.load_mode == "append" %} {{ return({}) }} {% endif %}
    {% set limit = load.settings.max_shrink %}
    {% set workspaces = outstage.rows_where(
        run.state.workspaces, outstage.matching({"segment": load.segment, "is_retired": false})
    ) %}
    {% set rule = outstage.shrinkage(
        outstage.slices_of(run, load), change.new_rows, workspaces, load.object_name, limit
    ) %}
    {{ return({"shrunk" if limit is none or is_accepted else "held_shrink": rule}) }}
{% endmacro %}

{# The changed keys are looked at first. The whole snapshot is read only if they suggest a move. #}
{% macro ownership_rules(load, change, is_whole) %}
    {% set layout = load.layout %}
    {% if not (change.old_rows and load.has_client_id) or load.has_global_keys %} {{ return({}) }} {% endif %}
    {% if is_whole %}
        {{ return({"moved": outstage.moved_keys(change.old_rows, change.new_rows, layout, load.segment, true)}) }}
    {% endif %}
    {% set old_rows = outstage.nested(outstage.rows_of_keys(change.old_rows, change.changed_rows, layout)) %}
    {% set new_rows = outstage.nested(
        outstage.upserted_rows(old_rows, change.changed_rows, change.added_rows, layout)
    ) %}
    {{ return({"suspected_move": outstage.moved_keys(old_rows, new_rows, layout, load.segment, false)}) }}
{% endmacro %}

{% macro history_rules(run, load, old_fields) %}
    {% set layout, rules, retypings = load.layout, {}, [] %}
    {% set by_name = dict(zip(layout.fields | map(attribute="name") | map("lower"), layout.fields)) %}
    {% for old in old_fields if old.name | lower in by_name and by_name[old.name | lower].data_type != old.data_type %}
        {% do retypings.append([old, by_name[old.name | lower]]) %}
    {% endfor %}
    {% if layout.coarse_time_type %}
        {% set stored_type = outstage.sql_type("timestamp") | upper %}
        {% set time = {"name": "x__timestamp", "sql": "x__timestamp", "kind": "timestamp", "data_type": stored_type} %}
        {% do retypings.append([time, dict(time, data_type=layout.coarse_time_type)]) %}
    {% endif %}
    {% if retypings %}
        {% do rules.update(
            held_cast=outstage.altered_history(outstage.private_table(run, load.snapshot_name), retypings, layout)
        ) %}
    {% endif %}
    {% if load.settings.strict %}
        {% set hidden = load.settings.hide.get(load.object_name, []) %}
        {% do rules.update(held_drop=outstage.dropped_history(
            outstage.given_values("field_name", old_fields | map(attribute="name") | list),
            outstage.given_values("field_name", by_name | list + outstage.field_names_of(hidden)),
            load.object_name,
        )) %}
    {% endif %}
    {{ return(rules) }}
{% endmacro %}
