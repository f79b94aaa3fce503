{#
    The IDs that may have rows on both sides of a period's edge: a row in it whose event is dated outside it. With
    `has_orphans_checked`, also an event in it that no row names, since its row may only have moved.
#}
{% macro straddling_ids(window_rows, events, dataset_name, period, has_orphans_checked) %}
    with
        stored as (
            select event_id, event_time
            from {{ events }} as events
            where dataset = {{ outstage.literal(dataset_name) }} and not has_generated_id
        )

    select event_id
    from stored
    where not ({{ outstage.in_period(period) }}) and event_id in (select own_id from {{ window_rows }} as window_rows)
    {% if has_orphans_checked %}
        union all
        select stored.event_id
        from stored
        left join {{ window_rows }} as window_rows on stored.event_id = window_rows.own_id
        where {{ outstage.in_period(period, "stored.event_time") }} and window_rows.own_id is null
    {% endif %}
{% endmacro %}
