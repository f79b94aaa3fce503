{#
    Takes what search_erasure found out of the snapshots, and counts the erasure, in one transaction. Every copy that is
    known to be clean is counted along. The others are now behind their entitlement, so this withdrawal, or after a kill
    any later one, makes them again. Returns what withdraw does, and the `receipt` of what was due.
#}
{% macro erase(run, search) %}
    {% set state, client_id, statements = run.state, search.client_id, [] %}
    {% set erased = dict(outstage.query("select * from " ~ search.erased) | groupby("snapshot_name")) %}
    {% set receipt = outstage.erasure_receipt(run, search, erased) %}
    {% set clean = outstage.store(
        run,
        "clean_copies",
        "select copy_id from {} as copies except select copy_id from {}".format(
            outstage.copies_now(run), search.touched
        ),
    ) %}
    {% for snapshot in search.snapshots if snapshot.snapshot_name in erased %}
        {% set ids = erased[snapshot.snapshot_name] | map(attribute="client_id") | list %}
        {% set clients = {
            "ids": ids, "table": outstage.rows_where(search.erased, outstage.of_snapshot(snapshot)) ~ " as erased"
        } %}
        {% do statements.extend([
            outstage.delete_where(snapshot.relation, snapshot.condition),
            outstage.forget_slices(run, snapshot, clients),
            outstage.measure_slices(run, snapshot, outstage.fields_of(snapshot), clients),
        ]) %}
    {% endfor %}
    {% do outstage.transaction(
        statements
        + [
            "insert into {} (erased_at, client_sha256) select {}, {}".format(
                state.erasures, outstage.literal(run.now), outstage.client_digest(client_id)
            )
        ]
        + outstage.update_copies(run, clean, {"erasures": "stored.erasures + 1"})
        + (outstage.forget_client(run, client_id) if client_id else [])
        + outstage.forget_mentions(outstage.key_mentions(run))
    ) %}
    {% do run.done.update(withdrawal=outstage.withdraw(run)) %}
    {{ return(dict(run.done.withdrawal, receipt=receipt)) }}
{% endmacro %}

{# A row for each object whose snapshot loses rows, and for each table, view or location that may have them. #}
{% macro erasure_receipt(run, search, erased) %}
    {% set receipt = [] %}
    {% for object in outstage.read_store(run).objects if object.snapshot_name in erased %}
        {% set row_count = erased[object.snapshot_name] | map(attribute="row_count") | sum | int %}
        {% do receipt.append({
            "segment": object.segment, "kind": "snapshot", "place": object.object_name, "row_count": row_count,
            "is_emptied": false
        }) %}
    {% endfor %}
    {{ return(receipt + outstage.copy_receipt(search.touched)) }}
{% endmacro %}

{# The same for a relation like touched_copies. A location's previous files have the same rows as its current ones. #}
{% macro copy_receipt(copies) %}
    {% set of_copies %}
        select segment, kind, place, cast(coalesce(sum(row_count), 0) as bigint) as row_count,
            {{ outstage.any_row("snapshot_name is null") }} as is_emptied
        from (
            select segment, case when is_retired and kind <> 'files' then 'retired table' else kind end as kind,
                place, snapshot_name, max(row_count) as row_count
            from {{ copies }}
            group by 1, 2, 3, 4
        ) as tables
        group by segment, kind, place
        order by segment, kind = 'files', place
    {% endset %}
    {{ return(outstage.query(of_copies)) }}
{% endmacro %}
