{#
    A slice is a snapshot's rows with one x__client_id. outstage_slices measures each in the snapshot's own shape, and
    in the narrower one of a segment that hides columns.
#}
{% macro slices_of(run, snapshot) %}
    {{ return(
        outstage.rows_where(
            run.state.slices,
            outstage.matching({"snapshot_name": snapshot.snapshot_name, "shape_hash": snapshot.shape_hash}),
        )
    ) }}
{% endmacro %}

{# Some clients: their `ids`, and a work `table` of them. #}
{% macro store_clients(run, ids) %}
    {% set given = outstage.load_rows(run, "client_ids", {"client_id": "text"}, ids | batch(1) | list) %}
    {{ return({"ids": ids, "table": outstage.store(run, "clients", "select * from " ~ given ~ " as given")}) }}
{% endmacro %}

{# The rows of these clients, or all rows if `clients` is none. #}
{% macro rows_of(rows, clients, is_snapshot=false) %}
    {% if not clients %} {{ return(rows) }} {% endif %}
    {% set is_listed = "x__client_id in (select client_id from " ~ clients.table ~ ")" %}
    {{ return(outstage.rows_where(rows, is_listed ~ outstage.and_in_buckets(clients.ids if is_snapshot else none))) }}
{% endmacro %}

{#
    Text to follow a condition that admits only these clients of a snapshot, so that a scan skips the others. Engines
    skip by literals, and by only the first bytes of a text, which long IDs share. So a snapshot is sorted by x__bucket,
    a short hash of the ID. It only narrows a scan: x__client_id decides whose a row is. Too many would skip nothing.
#}
{% macro and_in_buckets(client_ids) %}
    {% if not client_ids or client_ids | length > 200 %} {{ return("") }} {% endif %}
    {% set buckets = [] %}
    {% for id in client_ids %} {% do buckets.append(local_md5(id)[:8]) %} {% endfor %}
    {{ return(" and x__bucket in ('" ~ buckets | join("', '") ~ "')") }}
{% endmacro %}

{% macro forget_slices(run, snapshot, clients=none) %}
    {% set of_clients = " and client_id in (select client_id from " ~ clients.table ~ ")" if clients else "" %}
    {{ return(outstage.delete_where(run.state.slices, outstage.of_snapshot(snapshot) ~ of_clients)) }}
{% endmacro %}

{#
    The statement that measures these clients' slices, from what the snapshot really holds. With a load's `incoming`
    rows it also notes what the stage had. Without them, the next load compares those slices row by row.
#}
{% macro measure_slices(run, snapshot, fields, clients=none, incoming=none, shape_hash=none) %}
    {% set rows = outstage.rows_of(outstage.snapshot_table(run, snapshot.snapshot_name), clients, is_snapshot=true) %}
    {% set measures = outstage.slice_measures(
        rows,
        incoming and outstage.rows_of(incoming, clients),
        fields,
        outstage.row_hash(fields) if shape_hash else "x__hash",
        {"snapshot_name": snapshot.snapshot_name, "shape_hash": shape_hash or snapshot.shape_hash},
        run.now,
    ) %}
    {{ return(outstage.insert_select(run.state.slices, outstage.state_columns("slices"), measures)) }}
{% endmacro %}

{# An aggregate that changes with the rows that meet `condition`, whatever their order. `hash` is each row's. #}
{% macro fingerprint(hash, condition="true") -%}
    cast(count(case when {{ condition }} then 1 end) as varchar)
    || '/'
    || cast(sum({{ outstage.typed("case when " ~ condition ~ " then " ~ hash ~ " end", "wide_integer") }}) as varchar)
{%- endmacro %}
