{# Brings each object's snapshot and slices up to date with the stage. One that fails stops no other. #}
{% macro load_snapshots(run, segment, stage, catalog, failures, is_full) %}
    {% set findings = outstage.query(
        "select * from " ~ stage.findings ~ " where topic = 'problem' order by subject, code, message"
    ) %}
    {% set problems = dict(findings | groupby("subject", case_sensitive=true)) %}
    {% set plans = dict(outstage.query("select * from " ~ stage.plan) | groupby("object_name", case_sensitive=true)) %}
    {% set columns = dict(
        outstage.query("select * from " ~ stage.fields) | groupby("object_name", case_sensitive=true)
    ) %}

    {% set failed = [] %}
    {% for object in stage.rows %}
        {% do outstage.show_progress(run, "reading the stage", loop.index0, loop.length) %}
        {% set name = object.object_name %}
        {% if name in problems %} {% set loaded = {"result": problems[name]} %}
        {% else %}
            {% set layout = outstage.layout_of(plans[name][0], columns[name]) %}
            {% set rows = outstage.nested(
                outstage.stage_rows(outstage.qualified(stage.location + [object.identifier]), layout)
            ) %}
            {% set load = dict(
                plans[name][0],
                segment=segment.name,
                layout=layout,
                rows=rows,
                is_full=is_full,
                overlap_minutes=segment.overlap_minutes,
            ) %}
            {% set loaded = outstage.attempt(run, outstage.load_snapshot, [run, load, stage.fields, catalog]) %}
        {% endif %}
        {% set message = loaded.error or loaded.result | join(" Also, ", attribute="message") %}
        {% if message %} {% do failed.append(["load", none, object.table_name, name ~ ": " ~ message]) %} {% endif %}
    {% endfor %}
    {% do outstage.add_rows(run, failures, outstage.failure_columns(), failed) %}
{% endmacro %}

{#
    Loads one object in one transaction. Returns the findings that stopped it, if any. `load` is its row of
    snapshot_plan, with its `layout` and its stage `rows`. Each method gives `statements` or `problems`.
#}
{% macro load_snapshot(run, load, stage_fields, catalog) %}
    {% if load.method == "rebuild" %} {% set changes = outstage.rebuild_snapshot(run, load, catalog) %}
    {% elif load.method == "mirror" %} {% set changes = outstage.mirror_stage(run, load) %}
    {% else %} {% set changes = outstage.add_increment(run, load) %}
    {% endif %}
    {% if changes.problems %} {{ return(changes.problems) }} {% endif %}

    {% set statements = changes.statements or [] %}
    {% if load.has_new_fields %}
        {% do statements.append(outstage.delete_where(run.state.fields, outstage.of_object(load))) %}
        {% do statements.append(outstage.insert_select(
            run.state.fields, outstage.state_columns("fields"), outstage.published_fields(stage_fields, load)
        )) %}
    {% endif %}
    {% do outstage.transaction(statements) %}
    {{ return([]) }}
{% endmacro %}

{% macro of_object(load) %}
    {{ return(outstage.matching({"segment": load.segment, "table_name": load.table_name})) }}
{% endmacro %}

{# The rules run on this copy, so a stage that changes meanwhile cannot slip a row past them. #}
{% macro read_incoming(run, load, select) %}
    {% set rows = outstage.store(run, "incoming_rows", select) %}
    {{ return({"rows": rows, "problems": outstage.query(outstage.row_problems(rows, load.layout))}) }}
{% endmacro %}

{# A full load: one scan fingerprints every client's slice, and only those that differ are replaced. #}
{% macro mirror_stage(run, load) %}
    {% set slices = outstage.rows_where(run.state.slices, outstage.of_object(load)) %}
    {% set clients = outstage.store(
        run, "changed_clients", outstage.changed_clients(load.rows, slices, load.layout, load.is_full)
    ) %}
    {% if not outstage.has_rows(clients) %} {{ return({}) }} {% endif %}
    {% set incoming = outstage.read_incoming(run, load, outstage.rows_of_clients(load.rows, clients)) %}
    {% if incoming.problems %} {{ return(incoming) }} {% endif %}

    {% set snapshot = outstage.writable_snapshot(run, load) %}
    {{ return({"statements": [
        outstage.delete_where(snapshot, "x__client_id in (select x__client_id from " ~ clients ~ ")"),
        outstage.append_rows(snapshot, load.layout, outstage.rows_where(incoming.rows, "not x__deleted")),
    ] + outstage.measure_slices(run, load, snapshot, clients)}) }}
{% endmacro %}

{# An incremental load: the stage's recent rows are upserted by key, or without one appended once. #}
{% macro add_increment(run, load) %}
    {% set layout, snapshot = load.layout, outstage.private_table(run, load.snapshot_name) %}
    {# --full ignores the watermarks. #}
    {% set slices = outstage.rows_where(run.state.slices, "false" if load.is_full else outstage.of_object(load)) %}
    {% set incoming = outstage.read_incoming(
        run, load, outstage.recent_rows(load.rows, slices, layout, load.overlap_minutes, run.now)
    ) %}
    {% if incoming.problems %} {{ return(incoming) }} {% endif %}

    {% set is_keyed = layout.load_mode == "upsert" %}
    {% set find_changes = outstage.newer_rows if is_keyed else outstage.unseen_rows %}
    {% set changes = outstage.store(run, "changed_rows", find_changes(incoming.rows, snapshot, layout)) %}
    {% if not outstage.has_rows(changes) %} {{ return({}) }} {% endif %}

    {% set snapshot = outstage.writable_snapshot(run, load) %}
    {% set remove_replaced = (
        "delete from " ~ snapshot ~ " as stored using " ~ changes ~ " as newest where "
        ~ outstage.same_key(layout, "stored", "newest")
    ) %}
    {{ return({"statements": (
        ([remove_replaced] if is_keyed else [])
        + [outstage.append_rows(snapshot, layout, changes)]
        + outstage.measure_slices(run, load, snapshot, changes)
    )}) }}
{% endmacro %}

{% macro writable_snapshot(run, load) %}
    {% set snapshot = outstage.private_table(run, load.snapshot_name) %}
    {{ return(outstage.store(run, "copy_of_snapshot", "select * from " ~ snapshot) if run.dry_run else snapshot) }}
{% endmacro %}

{# Sorted, so that reading one client's slice skips the others. #}
{% macro append_rows(snapshot, layout, rows) %}
    {% set columns = outstage.control_columns() + layout.fields | map(attribute="sql") | list %}
    {{ return(
        outstage.insert_select(snapshot, columns, "select * from " ~ rows ~ " as appended") ~ " order by x__client_id"
    ) }}
{% endmacro %}

{# Measures, from what the snapshot really holds, the slices of the clients in `changed`, or of all. #}
{% macro measure_slices(run, load, snapshot, changed=none) %}
    {% set among = " in (select x__client_id from " ~ changed ~ ")" %}
    {% set rows = outstage.rows_where(snapshot, "x__client_id" ~ among) if changed else snapshot %}
    {{ return([
        outstage.delete_where(
            run.state.slices, outstage.of_object(load) ~ (" and client_id" ~ among if changed else "")
        ),
        outstage.insert_select(
            run.state.slices,
            outstage.state_columns("slices"),
            outstage.slice_measures(rows, load.layout.fields, load, run.now),
        ),
    ]) }}
{% endmacro %}
