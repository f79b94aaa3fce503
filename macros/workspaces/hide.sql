{#
    Takes newly hidden columns out of a segment's snapshots and tables, and taints its files. It reads neither the stage
    nor the registry, so it happens whatever is wrong with those.
#}
{% macro purge_hidden(run, segment) %}
    {% set state, rows = run.state, [] %}
    {% for object_name, columns in segment.hide.items() if object_name.startswith(segment.prefix) %}
        {% set grain = outstage.field_names_of(segment.grain.get(object_name, [])) %}
        {% for column, name in zip(columns | map("lower"), outstage.field_names_of(columns)) %}
            {% set is_key = name in grain if grain else column.startswith("cp__") %}
            {% do rows.append([object_name.removeprefix(segment.prefix), name, is_key]) %}
        {% endfor %}
    {% endfor %}
    {% set hidden = outstage.given_rows({"table_name": "text", "field_name": "text", "is_key": "boolean"}, rows) %}
    {% set found = outstage.query(outstage.hidden_history(state.fields, hidden, segment.name)) %}
    {% if found %}
        {% set catalog = outstage.read_catalog(run) %}
        {% for object in outstage.query(
            outstage.stored_objects(state.objects, catalog, run.home[1])
        ) if object.segment == segment.name and object.table_name in found | map(attribute="table_name") %}
            {% set fields = found | selectattr("table_name", "eq", object.table_name) %}
            {% do outstage.purge_fields(
                run, object, fields | map(attribute="field_name") | map("lower") | list, catalog
            ) %}
        {% endfor %}
    {% endif %}
    {# A table that fails stays tainted. The handover tries it again, and reports it. #}
    {% do outstage.refill_tainted(run) %}
    {% if found %}
        {% do outstage.drop_unused_snapshots(run, outstage.read_catalog(run), outstage.new_failures(run)) %}
    {% endif %}
{% endmacro %}

{% macro purge_fields(run, object, names, catalog) %}
    {% set state, of_object = run.state, outstage.of_object(object) %}
    {% set stripped = outstage.strip_retired(run, object, names, catalog) %}
    {% set renumbered %}
        select segment, table_name, field_name, row_number() over (order by field_position) as field_position
        from {{ state.fields }} as fields
        where {{ of_object }}
    {% endset %}
    {% set of_snapshot = outstage.narrow_snapshot(run, object, names, catalog) if object.has_snapshot else [] %}
    {% do outstage.transaction(of_snapshot + [
        outstage.delete_where(state.fields, of_object ~ " and " ~ outstage.is_in("lower(field_name)", names)),
        outstage.update_listed(
            state.fields,
            outstage.nested(renumbered),
            ["segment", "table_name", "field_name"],
            {"field_position": "done.field_position"},
        ),
        outstage.taint_tables(
            run, of_object ~ " and schema_name not in (select schema_name from " ~ stripped ~ " as done)"
        ),
        outstage.taint_old_views(run, object),
        outstage.taint_files(
            run, outstage.matching({"segment": object.segment}), outstage.matching({"table_name": object.table_name})
        ),
    ]) %}
{% endmacro %}

{# Copies the snapshot without the named fields, and returns the statements that move the state to the copy. #}
{% macro narrow_snapshot(run, object, names, catalog) %}
    {% set fields = outstage.without_names(outstage.snapshot_fields(run, object.snapshot_name), names) %}
    {% set version = outstage.claim_snapshot(run, object, catalog) %}
    {% set snapshot = outstage.private_table(run, version.snapshot_name) %}
    {% set rows %}
        select {{ (outstage.control_columns() + fields | map(attribute="sql") | list) | join(", ") }}
        from {{ outstage.private_table(run, object.snapshot_name) }}
    {% endset %}
    {% set stored = outstage.as_stored(snapshot, outstage.nested(rows)) %}
    {% do outstage.send(outstage.create_table(snapshot, stored, "create or replace table")) %}
    {% set shape = dict(version, shape_hash=object.shape_hash and outstage.shape_hash({"fields": fields})) %}
    {{ return(
        [outstage.update_where(run.state.objects, shape, outstage.of_object(object))]
        + outstage.measure_slices(run, object, snapshot, fields)
    ) }}
{% endmacro %}

{% macro without_names(columns, names) %}
    {% set kept = [] %}
    {% for column in columns if column.name | lower not in names %} {% do kept.append(column) %} {% endfor %}
    {{ return(kept) }}
{% endmacro %}

{# Retired tables lose the columns where they lie, since a refill would give them newer rows. Returns those that did. #}
{% macro strip_retired(run, object, names, catalog) %}
    {% set failures = outstage.new_failures(run) %}
    {% set retired = outstage.store(
        run, "retired_copies", outstage.retired_copies(outstage.held_now(run, catalog), object)
    ) %}
    {% set plan = "select 'strip' as action, {} as hidden_names, * from {}".format(
        outstage.literal(tojson(names)), retired
    ) %}
    {% set strip = {
        "label": "hiding columns", "statements": outstage.strip_statements, "claims": outstage.claim_strip
    } %}
    {% do outstage.apply_plan(run, plan, {"strip": strip}, failures) %}
    {{ return(outstage.nested(outstage.unfailed_rows(retired, failures))) }}
{% endmacro %}

{# Its fingerprint no longer tells what it holds, so it must be published again if it ever returns. #}
{% macro claim_strip(run, rows) %}
    {{ return([outstage.update_held(run, rows, {"is_pending": "true"})]) }}
{% endmacro %}

{% macro strip_statements(run, row) %}
    {% set table = outstage.workspace_table(run, row) %}
    {% set kept = outstage.without_names(outstage.describe(table, known_to_exist=true), fromjson(row.hidden_names)) %}
    {% set rows = "select " ~ kept | join(", ", attribute="sql") ~ " from " ~ table %}
    {{ return([run.engine.replacements.table.format(table, rows)] if kept else outstage.drop_statements(run, row)) }}
{% endmacro %}
