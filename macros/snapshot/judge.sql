{# What stops a load before it reads a row: a withdrawal, or a change that the object's history cannot follow. #}
{% macro judge_history(run, load, store) %}
    {% if load.is_reset %} {{ return([]) }} {% endif %}
    {% set layout, stored, segment = load.layout, load.stored, load.object.segment %}
    {% set findings = [] %}
    {% if not outstage.is_accepted(run, layout.name) %}
        {% do findings.append(outstage.found("withdrawn", layout.name)) if load.is_withdrawn %}
        {% do findings.extend(outstage.history_left_behind(run, load, store)) if not load.holds_all %}
    {% endif %}
    {% if stored and outstage.has_history(stored) and not load.holds_all %}
        {% for code, applies in {
            "lost_timestamp": layout.load_mode == "full",
            "changed_client_id": layout.has_client_id != stored.has_client_id,
            "changed_key": stored.key_names not in (none, load.description.key_names),
            "lost_snapshot": not stored.exists,
        }.items() if applies %}
            {{ return([outstage.found(code, layout.name, segment=segment, snapshot=stored.snapshot_name)]) }}
        {% endfor %}
    {% endif %}
    {{ return(outstage.after_accepting(run, findings, layout.name, "outstage run " ~ segment)) }}
{% endmacro %}

{# The object's own history if it joins another snapshot, or that of a removed segment if it has none to start from. #}
{% macro history_left_behind(run, load, store) %}
    {% set removed = store.namesakes[load.layout.name] | rejectattr("segment", "in", run.settings.segments) %}
    {% for object in ([load.object] if load.stored else removed) %}
        {% set snapshot = store.snapshots.get(object.snapshot_name) %}
        {% if snapshot and snapshot != load.stored and outstage.has_history(snapshot) %}
            {{ return([
                outstage.found(
                    "history_elsewhere", load.layout.name, other=object.segment, snapshot=snapshot.snapshot_name
                )
            ]) }}
        {% endif %}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}

{# Runs the rules about what a change would do, as one statement. #}
{% macro judge_change(run, load, change) %}
    {% if not load.stored or load.is_reset %} {{ return([]) }} {% endif %}
    {% set layout, slices = load.layout, outstage.slices_of(run, load.stored) %}
    {% set limits = load.segments | map(attribute="max_shrink") | reject("none") | list %}
    {% set workspaces = outstage.rows_where(
        run.state.workspaces, "not is_retired and " ~ outstage.is_in("segment", load.segments | map(attribute="name"))
    ) %}
    {% set rules = [
        outstage.shrinkage(
            slices,
            change.removed if load.is_in_place else none,
            change.added,
            workspaces,
            layout.name,
            limits | min | default(none),
        )
    ] %}
    {% set segment = load.object.segment %}
    {% if load.undecided_segment %}
        {% set as_staged = outstage.nested(outstage.settled_rows(change.staged, none, layout, run.now)) %}
        {% do rules.append(outstage.rows_left_stage(change.settled, as_staged, layout, load.undecided_segment)) %}
    {% endif %}
    {% if layout.load_mode == "upsert" %}
        {% do rules.append(outstage.outranked_rows(change.staged, change.settled, layout, run.now)) %}
        {% if load.keeps_history
            and load.stored.load_mode == "upsert" and layout.has_client_id and not layout.has_global_keys %}
            {% set before = (
                outstage.snapshot_table(run, load.stored.snapshot_name) if load.is_in_place else change.stored
            ) %}
            {% do rules.append(outstage.moved_keys(before, change.removed, change.added, layout, segment)) %}
        {% endif %}
    {% endif %}
    {% set reshaping = outstage.judge_reshaping(run, load) if load.keeps_history and not load.is_in_place else [] %}

    {% set is_strict = load.segments | selectattr("strict") | list %}
    {% set findings = outstage.waived(
        reshaping + outstage.check(rules),
        ([] if is_strict else outstage.lenient_codes()) + ([] if limits else ["object_shrinks"]),
    ) %}
    {{ return(outstage.after_accepting(run, findings, layout.name, "outstage run " ~ segment)) }}
{% endmacro %}

{# What a new shape does to the history. That cannot be undone, so it is told. #}
{% macro judge_reshaping(run, load) %}
    {% set layout, findings, retypings = load.layout, [], [] %}
    {% set fields = dict(zip(layout.fields | map(attribute="folded"), layout.fields)) %}
    {% for old in outstage.fields_of(load.stored)
        if old.folded in fields or old.folded not in fromjson(load.description.hidden_names) %}
        {% set new = fields.get(old.folded) %}
        {% if not new %} {% do findings.append(outstage.found("history_column_dropped", layout.name, name=old.name)) %}
        {% elif new.data_type != old.data_type %}
            {% do retypings.append([old, new]) %}
            {% do findings.append(
                outstage.found("history_retyped", layout.name, name=old.name, old=old.data_type, new=new.data_type)
            ) %}
        {% endif %}
    {% endfor %}
    {# Once x__timestamp has become a date, a stored 10:00 would outrank every later edit of that day. #}
    {% if layout.time_type %}
        {% set time = dict(
            outstage.field("x__timestamp", outstage.sql_type("timestamp") | upper), sql="x__timestamp"
        ) %}
        {% do retypings.append([time, dict(time, data_type=layout.time_type)]) %}
    {% endif %}
    {% if retypings and not outstage.is_accepted(run, layout.name) %}
        {% set table = outstage.snapshot_table(run, load.stored.snapshot_name) %}
        {% do findings.extend(outstage.check([outstage.altered_history(table, retypings, layout)])) %}
    {% endif %}
    {{ return(findings) }}
{% endmacro %}

{# A load's error as a finding. One that casts the history says what to do if a value does not fit. #}
{% macro load_failure(run, load, error) %}
    {% set name = load.layout.name %}
    {% if load.is_in_place or not load.keeps_history %}
        {{ return(outstage.found("warehouse_error", name, error=error)) }}
    {% endif %}
    {% set unchecked = none if outstage.is_accepted(run, name) else name %}
    {{ return(
        outstage.found("history_does_not_fit", name, error=error, segment=load.object.segment, unchecked=unchecked)
    ) }}
{% endmacro %}
