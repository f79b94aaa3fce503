{# A rule: stage rows lose to a version from the future. It holds their clients. #}
{% macro outranked_rows(staged_rows, settled_rows, layout, now) %}
    with
        outranked as (
            select staged.*, winners.x__timestamp as x__future
            from {{ settled_rows }} as winners
            inner join {{ staged_rows }} as staged on {{ outstage.same_key(layout, "winners", "staged") }}
            where
                {{ outstage.is_from_the_future("winners", now) }} and staged.x__timestamp <= {{ outstage.literal(now) }}
        ),

        totals as (
            select count(*) as x__rows, max(x__future) as x__latest, min({{ outstage.key_text(layout) }}) as x__example
            from outranked
        )

    select distinct
        {{ outstage.finding(
            "future_versions", outstage.literal(layout.name), client_id="x__client_id", count="x__rows",
            time=outstage.rfc3339("totals.x__latest"), key="x__example",
        ) }}
    from outranked
    cross join {{ outstage.once("totals") }} as totals
{% endmacro %}
