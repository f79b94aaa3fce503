{#
    The clients whose slice in the stage is not the stored one, or with `is_full` all. Rows with no client always count.
#}
{% macro changed_clients(stage_rows, slices, layout, is_full) %}
    with
        staged as (
            select x__client_id, {{ outstage.fingerprint(layout.fields, "not x__deleted") }} as fingerprint
            from {{ stage_rows }} as stage_rows
            group by x__client_id
        )

    select coalesce(staged.x__client_id, slices.client_id) as x__client_id
    from staged
    full join {{ slices }} as slices on staged.x__client_id = slices.client_id
    where
        {{ outstage.literal(is_full) }}
        or (staged.fingerprint is distinct from slices.fingerprint)
        or coalesce(staged.x__client_id, slices.client_id) is null
{% endmacro %}
