{# A rule, for an object without a key: a new deletion has the values of an earlier row, which would stay. #}
{% macro idle_deletions(added_rows, settled_rows, layout, segment_name) %}
    with
        idle as (
            select distinct deletions.x__client_id, deletions.x__hash
            from {{ added_rows }} as deletions
            inner join
                {{ settled_rows }} as staying
                on {{ outstage.agreeing("deletions", "staying", ["x__client_id", "x__hash"]) }}
                and staying.x__timestamp < deletions.x__timestamp
            where deletions.x__deleted and not staying.x__deleted
        )

    select distinct
        {{ outstage.finding(
            "idle_deletions", outstage.literal(layout.name), client_id="x__client_id", count="x__rows", id="x__example",
            segment=outstage.literal(segment_name),
        ) }}
    from idle
    cross join {{ outstage.once("(select count(*) as x__rows, min(x__client_id) as x__example from idle)") }} as totals
{% endmacro %}
