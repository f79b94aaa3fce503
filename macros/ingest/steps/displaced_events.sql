{#
    The orphans whose rows seem to live on under other IDs, so that they would count twice. The `displacement` is:
    replaced  at its time and metric type, a row is added or another gains its amount
    moved     a row that is added has its type, dimensions and value, and its time but for a change of zone

    A listed orphan is known to have left, and late rows come all the time. So unless `is_eager`, only a row with its
    very amount replaces it, as when a reload brings a day back with other labels.
#}
{% macro displaced_events(standings, events, outcomes, sets, is_eager) %}
    {% set moment = ["event_time", "metric_type"] %}
    with
        departed as (
            select
                stored.*,
                not standings.has_aged_out and {{ "true" if is_eager else "not standings.is_listed" }} as is_new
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

        {# Where a view sums its lines, a re-tag into a group that exists adds no row. Sums of doubles are not exact. #}
        gains as (
            select event_time, metric_type, round(metric_value - stored_value, 9) as amount
            from neighbours
            where outcome = 'updated'
            union
            select event_time, metric_type, round(sum(metric_value - stored_value), 9)
            from neighbours
            where outcome = 'updated'
            group by event_time, metric_type
        ),

        losses as (
            select event_id, event_time, metric_type, round(metric_value, 9) as amount
            from departed
            where is_new and has_generated_id
            union all
            select
                event_id,
                event_time,
                metric_type,
                round(sum(metric_value) over (partition by event_time, metric_type), 9)
            from departed
            where is_new and has_generated_id
        ),

        replaced as (
            select departed.event_id
            from departed
            inner join additions on {{ outstage.agreeing("departed", "additions", moment) }}
            where departed.is_new and (departed.has_generated_id or additions.has_generated_id)
            union
            select departed.event_id
            from departed
            inner join added_amounts on {{ outstage.agreeing("departed", "added_amounts", moment + ["metric_value"]) }}
            where departed.has_generated_id
            union
            select losses.event_id
            from losses
            inner join gains on {{ outstage.agreeing("losses", "gains", moment + ["amount"]) }}
            where losses.amount <> 0
        ),

        others as (select * from departed where is_new and event_id not in (select event_id from replaced)),

        lost_contents as (
            select
                others.event_id,
                metric_type,
                metric_value,
                dimensions_hash,
                min(event_time) over (partition by metric_type, metric_value, dimensions_hash) as first_time
            from others
            inner join
                ({{ outstage.dimension_hashes("others", ["event_id"]) }}) as hashes on others.event_id = hashes.event_id
        ),

        added_contents as (
            select metric_type, metric_value, dimensions_hash, min(event_time) as first_time
            from kept_rows
            inner join {{ sets }} as sets on kept_rows.set_id = sets.set_id
            where is_added
            group by metric_type, metric_value, dimensions_hash
        )

    select event_id, 'replaced' as displacement
    from replaced
    union
    select lost.event_id, 'moved'
    from lost_contents as lost
    inner join
        added_contents as added
        on {{ outstage.agreeing("lost", "added", ["metric_type", "metric_value", "dimensions_hash"]) }}
    where
        abs(
            {{ outstage.epoch_microseconds("lost.first_time") }} - {{ outstage.epoch_microseconds("added.first_time") }}
        )
        <= {{ 14 * 3600 * 1000000 }}
{% endmacro %}
