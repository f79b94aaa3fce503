{# The runs whose events are not those that have a reply. Only these need a join. Null stands for a resend. #}
{% macro unsettled_runs(events, replies) %}
    {% set hash = outstage.typed(outstage.quick_hash("event_id"), "wide_integer") %}
    select run_id
    from
        (
            select run_id, count(*) as row_count, sum({{ hash }}) as hash_sum
            from {{ events }} as events
            group by run_id
            union all
            select event_run_id, - count(*), - sum({{ hash }})
            from {{ replies }} as replies
            group by event_run_id
        ) as both_sides
    group by run_id
    having sum(row_count) <> 0 or sum(hash_sum) <> 0
{% endmacro %}
