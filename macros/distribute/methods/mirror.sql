{# A full load: one scan fingerprints every client's slice, and only those that differ are replaced. #}
{% macro read_mirror(run, load) %}
    {% set snapshot = outstage.without_bucket(outstage.private_table(run, load.snapshot_name)) %}
    {% set clients = outstage.store(
        run,
        "changed_clients",
        outstage.changed_clients(load.rows, outstage.slices_of(run, load), load.layout, load.is_full),
    ) %}
    {% if not outstage.has_rows(clients) %} {{ return({"is_empty": true, "new_rows": snapshot}) }} {% endif %}

    {% set incoming = outstage.read_incoming(run, load, outstage.rows_of_clients(load.rows, clients)) %}
    {% set kept = outstage.rows_where(snapshot, "x__client_id not in (select x__client_id from " ~ clients ~ ")") %}
    {{ return(dict(incoming, clients=clients, new_rows=outstage.all_rows_of([kept, incoming.rows]))) }}
{% endmacro %}

{% macro write_mirror(run, load, change) %}
    {% set snapshot = outstage.writable_snapshot(run, load) %}
    {{ return([
        outstage.delete_where(snapshot, "x__client_id in (select x__client_id from " ~ change.clients ~ ")"),
        outstage.append_rows(snapshot, load.layout, outstage.rows_where(change.rows, "not x__deleted")),
    ] + outstage.measure_slices(run, load, snapshot, load.layout.fields, change.clients)) }}
{% endmacro %}
