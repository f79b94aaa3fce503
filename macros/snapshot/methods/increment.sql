{#
    An incremental load: the stage's recent rows are upserted by key, or without one appended once. The change has the
    `changed_rows`, whose keys are replaced, and the `added_rows` that take their place.
#}
{% macro read_increment(run, load) %}
    {% set layout, snapshot = load.layout, outstage.without_bucket(outstage.private_table(run, load.snapshot_name)) %}
    {% set incoming = outstage.read_recent(run, load, snapshot) %}
    {% if incoming.problems %} {{ return(incoming) }} {% endif %}
    {% if incoming.is_empty %} {{ return(dict(incoming, new_rows=snapshot)) }} {% endif %}

    {% if layout.has_global_keys %}
        {% set stored = outstage.nested(outstage.rows_of_keys(snapshot, incoming.rows, layout)) %}
        {% set owned = outstage.store(run, "owned_rows", outstage.owned_versions(incoming.rows, stored, layout)) %}
        {% set changed = outstage.store(run, "changed_rows", outstage.differing_rows(owned, stored, layout)) %}
        {% set added = outstage.nested(outstage.rows_of_keys(owned, changed, layout)) %}
    {% else %}
        {% set find_changes = outstage.newer_rows if layout.load_mode == "upsert" else outstage.unseen_rows %}
        {% set changed = outstage.store(run, "changed_rows", find_changes(incoming.rows, incoming.rivals, layout)) %}
        {% set added = changed %}
    {% endif %}

    {% set ids = outstage.few_clients("select distinct x__client_id from " ~ changed, 200) %}
    {% set change = dict(incoming, changed_rows=changed, added_rows=added, client_ids=ids, is_empty=ids == []) %}
    {% if layout.load_mode == "append" %}
        {{ return(dict(change, new_rows=outstage.all_rows_of([snapshot, added]))) }}
    {% endif %}
    {% set upserted = outstage.nested(outstage.upserted_rows(snapshot, changed, added, layout)) %}
    {{ return(dict(change, old_rows=snapshot, new_rows=upserted)) }}
{% endmacro %}

{% macro write_increment(run, load, change) %}
    {% set layout, snapshot = load.layout, outstage.writable_snapshot(run, load) %}
    {% set remove_replaced %}
        delete from {{ snapshot }} as stored
        using {{ change.changed_rows }} as changed
        where {{ outstage.same_key(layout, "stored", "changed", layout.has_global_keys) }}
        {{ outstage.and_of_clients(snapshot, change.client_ids, "stored") if not layout.has_global_keys }}
    {% endset %}
    {{ return(
        ([remove_replaced] if layout.load_mode == "upsert" else [])
        + [outstage.append_rows(snapshot, layout, change.added_rows)]
        + outstage.measure_slices(run, load, snapshot, layout.fields, change.changed_rows, change.client_ids)
    ) }}
{% endmacro %}
