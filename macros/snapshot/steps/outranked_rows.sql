{# A rule: stage rows lose to a version from the future. #}
{% macro outranked_rows(staged_rows, settled_rows, layout, now) %}
    select
        {{ outstage.finding(
            "future_versions",
            outstage.literal(layout.name),
            count="count(*)",
            time=outstage.rfc3339("max(winners.x__timestamp)"),
        ) }}
    from {{ settled_rows }} as winners
    inner join {{ staged_rows }} as staged on {{ outstage.same_key(layout, "winners", "staged") }}
    where {{ outstage.is_from_the_future("winners", now) }} and staged.x__timestamp <= {{ outstage.literal(now) }}
    having count(*) > 0
{% endmacro %}
