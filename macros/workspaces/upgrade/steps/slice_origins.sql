{#
    Which of several old snapshots gives each slice: its own segment's for a registered client, and otherwise the one
    with most of its rows. `readers` has each snapshot's segment, and `owners` each registered client's.
#}
{% macro slice_origins(slices, readers, owners) %}
    with
        readers as (select * from {{ readers }} as given_readers),

        own as (
            select owners.client_id, readers.snapshot_name
            from {{ owners }} as owners
            inner join readers on owners.segment = readers.segment
        ),

        unowned as (
            select client_id, snapshot_name, row_count
            from {{ slices }} as slices
            where snapshot_name in (select snapshot_name from readers) and client_id not in (select client_id from own)
        )

    select client_id, snapshot_name
    from own
    union all
    select client_id, snapshot_name
    from ({{ outstage.first_rows("unowned", "client_id", "row_count desc, snapshot_name") }}) as fullest
{% endmacro %}
