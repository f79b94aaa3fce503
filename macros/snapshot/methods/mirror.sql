{# A full load: one scan fingerprints every client's slice, and only those that differ are replaced. #}
{% macro read_mirror(run, load) %}
    {% set snapshot = outstage.without_bucket(outstage.private_table(run, load.snapshot_name)) %}
    {% set rows = outstage.staged_rows(load) %}
    {% set changed = outstage.changed_clients(rows, outstage.slices_of(run, load), load.layout, load.is_full) %}
    {% set ids = outstage.few_clients(changed, 20000) %}
    {% if ids == [] %} {{ return({"is_empty": true, "new_rows": snapshot}) }} {% endif %}

    {% set clients = outstage.store(run, "changed_clients", changed if ids is none else (
        "select * from " ~ outstage.load_rows(run, "client_ids", {"x__client_id": "text"}, ids | batch(1) | list)
        ~ " as given"
    )) %}
    {% set incoming = outstage.read_incoming(run, load, outstage.rows_of_clients(rows, clients)) %}
    {% set kept = outstage.rows_where(snapshot, "x__client_id not in (select x__client_id from " ~ clients ~ ")") %}
    {{ return(dict(incoming, clients=clients, client_ids=ids, new_rows=outstage.all_rows_of([kept, incoming.rows]))) }}
{% endmacro %}

{% macro write_mirror(run, load, change) %}
    {% set snapshot = outstage.writable_snapshot(run, load) %}
    {% set is_replaced = "x__client_id in (select x__client_id from " ~ change.clients ~ ")" %}
    {{ return([
        outstage.delete_where(snapshot, is_replaced ~ outstage.and_of_clients(snapshot, change.client_ids)),
        outstage.append_rows(snapshot, load.layout, outstage.rows_where(change.rows, "not x__deleted")),
    ] + outstage.measure_slices(run, load, snapshot, load.layout.fields, change.clients, change.client_ids)) }}
{% endmacro %}
