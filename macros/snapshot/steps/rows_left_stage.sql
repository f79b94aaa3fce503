{#
    A rule, where stage_holds is unset: the load ends with rows that it would not have if the stage were the truth.
    `settled_rows` are its outcome with the history, and `as_staged` without.
#}
{% macro rows_left_stage(settled_rows, as_staged, layout, segment_name) %}
    {% set live = [
        outstage.rows_where(settled_rows, "not x__deleted"), outstage.rows_where(as_staged, "not x__deleted")
    ] %}
    with
        differing as (
            select x__client_id, x__hash, min(x__key) as x__key, abs(sum(x__sign)) as x__count
            from
                (
                    select x__client_id, x__hash, {{ outstage.key_text(layout) }} as x__key, 1 as x__sign
                    from {{ live[0] }} as with_history
                    union all
                    select x__client_id, x__hash, {{ outstage.key_text(layout) }}, -1
                    from {{ live[1] }} as without_history
                ) as both_readings
            group by x__client_id, x__hash
            having sum(x__sign) <> 0
        ),

        totals as (
            select
                coalesce(nullif(count(distinct x__client_id || x__key), 0), sum(x__count)) as x__rows,
                min(x__key) as x__example
            from differing
        )

    select distinct
        {{ outstage.finding(
            "rows_left_stage", outstage.literal(layout.name), client_id="x__client_id",
            count="x__rows", key="x__example", segment=outstage.literal(segment_name),
        ) }}
    from differing
    cross join {{ outstage.once("totals") }} as totals
{% endmacro %}
