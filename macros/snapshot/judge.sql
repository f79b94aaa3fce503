{# Runs the rules about what a change would do, as one statement. #}
{% macro judge_change(run, load, change) %}
    {% if load.is_reset %} {{ return([]) }} {% endif %}
    {% set layout, past, limit = load.layout, outstage.past_of(run, load, change), outstage.max_shrink_of(load) %}
    {% set is_strict = load.segments | selectattr("strict") | list %}

    {% set rules = outstage.version_rules(run, load, change, past) %}
    {% if load.stored %} {% do rules.extend(outstage.loss_rules(run, load, change, past, limit)) %} {% endif %}
    {% if past.rows and layout.has_client_id %}
        {% do rules.extend(outstage.owner_rules(run, load, change, past)) %}
    {% endif %}
    {% set reshaping = outstage.judge_reshaping(run, load) if load.keeps_history and not load.is_in_place else [] %}
    {% set findings = outstage.waived(
        reshaping + (outstage.check(rules) if rules else []),
        [] if is_strict else outstage.lenient_codes() + (["object_shrinks"] if limit is none else []),
    ) %}
    {{ return(outstage.after_accepting(run, findings, layout.name, "outstage run " ~ load.object.segment)) }}
{% endmacro %}

{#
    What the snapshot held, for a rule to compare with the load:
    rows, removed  all its rows, and those that go; none if it has none that are split as today's are
    fields         those that both have with one type, under today's names
    has_key        whether those include the key, which is the same
#}
{% macro past_of(run, load, change) %}
    {% set layout, stored = load.layout, load.stored %}
    {% if not stored or not stored.exists or stored.has_client_id != layout.has_client_id %}
        {{ return({"rows": none, "removed": none, "fields": [], "has_key": false}) }}
    {% endif %}
    {% set old_by_name = dict(zip(load.old_fields | map(attribute="folded"), load.old_fields)) %}
    {% set fields, columns = [], [outstage.row_columns({"fields": []})] %}
    {% for field in layout.fields if old_by_name.get(field.folded, {}).get("data_type") == field.data_type %}
        {% do fields.append(field) %} {% do columns.append(old_by_name[field.folded].sql ~ " as " ~ field.sql) %}
    {% endfor %}
    {% set table = outstage.snapshot_table(run, stored.snapshot_name) %}
    {% set rows = table if load.is_in_place else outstage.nested("select " ~ columns | join(", ") ~ " from " ~ table) %}
    {{ return({
        "rows": rows,
        "removed": change.removed if load.is_in_place else rows,
        "fields": fields,
        "has_key": layout.key_fields and load.has_same_key and not layout.key_fields | reject("in", fields) | list,
    }) }}
{% endmacro %}

{# About which of a row's versions counts. #}
{% macro version_rules(run, load, change, past) %}
    {% set layout, rules = load.layout, [] %}
    {% if load.undecided_segment %}
        {% set as_staged = outstage.nested(outstage.settled_rows(change.staged, none, layout, run.now)) %}
        {% do rules.append(outstage.rows_left_stage(change.settled, as_staged, layout, load.undecided_segment)) %}
    {% endif %}
    {% if layout.load_mode == "append" and "x__deleted" in layout.controls %}
        {% do rules.append(outstage.idle_deletions(change.added, change.settled, layout, load.object.segment)) %}
    {% endif %}
    {# Most stages have one version of each key, and a rule takes longer to prepare than a small object to load. #}
    {% if layout.load_mode == "upsert"
        and outstage.has_rows(outstage.nested(outstage.repeated_keys(change.staged, layout))) %}
        {% do rules.append(outstage.outranked_rows(change.staged, change.settled, layout, run.now)) %}
        {% do rules.append(outstage.tied_versions(
            change.staged,
            change.settled,
            past.rows if past.has_key else none,
            past.fields or layout.fields,
            layout,
            load.object.segment,
        )) if not layout.order %}
    {% endif %}
    {{ return(rules) }}
{% endmacro %}

{# The strictest max_shrink of its segments, or none if that is the default. #}
{% macro max_shrink_of(load) %}
    {% set limits = {} %}
    {% for segment in load.segments %}
        {% set given = outstage.setting_of(segment.max_shrink, load.layout.name) %}
        {% if given is not none %} {% do limits.update({given: given}) %}
        {% elif segment.strict %} {% do limits.setdefault(0.5, none) %}
        {% endif %}
    {% endfor %}
    {{ return(limits[limits | min] if limits else none) }}
{% endmacro %}

{# About rows that go. #}
{% macro loss_rules(run, load, change, past, limit) %}
    {% set layout, segment = load.layout, load.object.segment %}
    {% if limit == 1 %} {{ return([]) }} {% endif %}
    {% set workspaces = outstage.rows_where(
        run.state.workspaces, "not is_retired and " ~ outstage.is_in("segment", load.segments | map(attribute="name"))
    ) %}
    {% set can_delete = ("x__deleted" in layout.controls or layout.deletions) and (past.has_key or load.is_in_place) %}
    {% set counts = outstage.nested(outstage.slice_counts(
        outstage.slices_of(run, load.stored),
        past.removed,
        change.added,
        outstage.rows_where(change.staged, "x__deleted") if can_delete else none,
        layout,
    )) %}
    {% set rules = [outstage.shrinkage(counts, workspaces, layout, limit, segment)] %}
    {% do rules.append(
        outstage.emptied_clients(counts, past.removed, change.added, workspaces, past.fields, layout, segment)
    ) if layout.has_client_id %}
    {{ return(rules) }}
{% endmacro %}

{# About rows that reach another client than they did. #}
{% macro owner_rules(run, load, change, past) %}
    {% set layout, slices, rules = load.layout, outstage.slices_of(run, load.stored), [] %}
    {# Most loads add too few rows for the rule that reads every stored one. #}
    {% set added = outstage.nested("select count(*) as x__rows from " ~ change.added ~ " as added_rows") %}
    {% if past.fields and outstage.has_rows(added, outstage.are_many("x__rows", slices)) %}
        {% do rules.append(
            outstage.rows_changing_hands(past.rows, past.removed, change.added, slices, past.fields, layout)
        ) %}
    {% endif %}
    {% if past.has_key and not layout.has_global_keys %}
        {% do rules.append(outstage.keys_gaining_owners(
            past.rows, past.removed, change.added, slices, past.fields, layout, load.keeps_history, load.object.segment
        )) %}
    {% endif %}
    {{ return(rules) }}
{% endmacro %}
