{# What stops a load before it reads a row: a withdrawal, or a change that the object's history cannot follow. #}
{% macro judge_history(run, load, store) %}
    {% set layout, stored, segment = load.layout, load.stored, load.object.segment %}
    {% if outstage.orders_of(load.segments, layout.name) | length > 1 %}
        {% set names = load.segments | join(", ", attribute="name") %}
        {{ return([outstage.found("conflicting_orders", layout.name, segments=names)]) }}
    {% endif %}
    {% if load.is_reset %} {{ return([]) }} {% endif %}
    {% set findings = [] %}
    {% if not outstage.is_accepted(run, layout.name) %}
        {% do findings.append(outstage.found("withdrawn", layout.name)) if load.is_withdrawn %}
        {% do findings.extend(outstage.history_left_behind(run, load, store)) if not load.holds_all %}
    {% endif %}
    {% if stored and outstage.has_history(stored) and not load.holds_all %}
        {% for code, applies in {
            "lost_timestamp": layout.load_mode == "full",
            "changed_client_id": layout.has_client_id != stored.has_client_id,
            "changed_key": not load.has_same_key,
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

{# What a new shape does to the history. That cannot be undone, so it is told. #}
{% macro judge_reshaping(run, load) %}
    {% set layout, findings, retypings = load.layout, [], [] %}
    {% set fields = dict(zip(layout.fields | map(attribute="folded"), layout.fields)) %}
    {% set gained = layout.fields | rejectattr(
        "folded", "in", load.old_fields | map(attribute="folded") | list
    ) | list %}
    {% for old in load.old_fields
        if old.folded in fields or old.folded not in fromjson(load.description.hidden_names) %}
        {% set new = fields.get(old.folded) %}
        {% if not new %}
            {% set heirs = gained | selectattr("data_type", "eq", old.data_type) | list or gained %}
            {% set heir = (
                outstage.nearest(old.name, heirs | map(attribute="name")) or (heirs[0].name if heirs else none)
            ) %}
            {% do findings.append(
                outstage.found(
                    "history_column_dropped", layout.name, name=old.name, new=heir, segment=load.object.segment
                )
            ) %}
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

{# A snapshot's fields, where one that these segments' renamed_columns carry over is `folded` as its new name. #}
{% macro renamed_fields(snapshot, segments, object_name, new_fields) %}
    {% set fields, renamed = outstage.fields_of(snapshot), [] %}
    {% set new_names = (
        new_fields | map(attribute="folded") | reject("in", fields | map(attribute="folded") | list) | list
    ) %}
    {% for field in fields %}
        {% set heirs = outstage.later_names(segments, object_name, field.folded) | select("in", new_names) | list %}
        {% do new_names.remove(heirs[0]) if heirs %}
        {% do renamed.append(dict(field, folded=heirs[0] if heirs else field.folded, stored_as=field.folded)) %}
    {% endfor %}
    {{ return(renamed) }}
{% endmacro %}

{# The folded names that these segments' renamed_columns may mean as a field's new one. #}
{% macro later_names(segments, object_name, name) %}
    {% set names = [] %}
    {% for segment in segments %}
        {% for old, new in segment.renamed_columns.get(object_name, {}).items()
            if name in outstage.meant_fields([old]) %}
            {% do names.extend(outstage.meant_fields([new])) %}
        {% endfor %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
