{#
    Gives retired copies a kept snapshot: their slices as they are now, in a table that no load writes to. So they get
    no new rows and lose none, and a hidden column or an erasure reaches them as it does any other copy.
    `due` has the segment and table_name, as `place`, of each object that has such copies.
#}
{% macro keep_retired(run, copies, due) %}
    {% set store = outstage.read_store(run) %}
    {% set resumed = outstage.rows_where(copies, "kept_snapshot is not null and not is_retired") %}
    {% do outstage.transaction(outstage.update_copies(run, resumed, {"kept_snapshot": "null"})) %}
    {% set keys = zip(due | map(attribute="segment"), due | map(attribute="place")) | list %}
    {% for object in store.objects if (object.segment, object.table_name) in keys %}
        {% set retired = outstage.rows_where(copies, outstage.of_object(object) ~ " and " ~ outstage.must_keep()) %}
        {% set snapshot = store.snapshots[object.snapshot_name] %}
        {% set kept = outstage.copy_snapshot(
            run,
            snapshot,
            outstage.fields_of(snapshot, fromjson(object.field_names)),
            {"segment": object.segment, "table_name": object.table_name, "object_name": object.object_name},
            "x__client_id in (select item from (" ~ outstage.array_items(retired, "slice_ids", ["copy_id"])
            ~ ") as kept)",
        ) %}
        {% do outstage.transaction(
            outstage.update_copies(run, retired, {"kept_snapshot": outstage.literal(kept.snapshot_name)})
        ) %}
    {% endfor %}
{% endmacro %}
