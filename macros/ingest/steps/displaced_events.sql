{#
    The orphans whose rows seem to live on under other IDs, so that they would count twice. The `displacement` is
    `replaced`, or `moved` where a few could be chance.

    A listed orphan is known to have left, and late rows come all the time. So only a row with its very amount replaces
    it, as when a reload brings a day back with other labels.
#}
{% macro displaced_events(standings, events, outcomes, sets) %}
    {% set moment = ["event_time", "metric_type"] %}
    with
        departed as (
            select stored.*, standings.is_listed, not (standings.is_listed or standings.has_aged_out) as is_new
            from {{ standings }} as standings
            inner join {{ events }} as stored on standings.event_id = stored.event_id
            where not standings.is_skipped
        ),

        kept_rows as (
            select *, outcome = 'inserted' as is_added
            from {{ outcomes }} as outcomes
            where outcome in ('inserted', 'updated', 'unchanged')
        ),

        neighbours as (select * from kept_rows where event_time in (select event_time from departed)),

        additions as (
            select event_time, metric_type, {{ outstage.any_row("has_generated_id") }} as has_generated_id
            from neighbours
            where is_added
            group by event_time, metric_type
        ),

        added_amounts as (
            select event_time, metric_type, metric_value
            from neighbours
            where metric_value <> 0
            group by event_time, metric_type, metric_value
            having not {{ outstage.any_row("not is_added") }}
        ),

        replaced as (
            select departed.event_id, 'replaced' as displacement
            from departed
            inner join additions on {{ outstage.agreeing("departed", "additions", moment) }}
            where departed.is_new and (departed.has_generated_id or additions.has_generated_id)
            union all
            select departed.event_id, case when departed.has_generated_id then 'replaced' else 'moved' end
            from departed
            inner join added_amounts on {{ outstage.agreeing("departed", "added_amounts", moment + ["metric_value"]) }}
        ),

        others as (select * from departed where not is_listed and {{ outstage.is_absent("departed", "replaced") }})

    select event_id, max(displacement) as displacement
    from
        (
            select event_id, displacement
            from replaced
            union all
            select event_id, 'replaced'
            from ({{ outstage.merged_events("others", "kept_rows") }}) as merged
            union all
            select event_id, displacement
            from ({{ outstage.shifted_events("others", "kept_rows", sets) }}) as shifted
        ) as displaced
    group by event_id
{% endmacro %}
