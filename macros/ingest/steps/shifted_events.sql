{#
    The orphans of a period that has moved in time, as when its days are cut in another zone. Most of its events have
    left, and rows with their types and dimensions are added within 14 hours. Rows that are newer than an orphan's last
    write are no such rows: a view of the present state adds them in every run.
#}
{% macro shifted_events(departed, kept_rows, sets) %}
    {% set content, hours = ["metric_type", "dimensions_hash"], 14 %}
    with
        shares as (
            select new_count, staying_count, time_count
            from
                (
                    select count(*) as new_count, count(distinct event_time) as time_count
                    from {{ departed }} as departed
                    where is_new
                ) as of_orphans
            cross join
                (select count(*) as staying_count from {{ kept_rows }} as kept_rows where not is_added) as of_rows
        ),

        suspects as (
            select departed.*, staying_count = 0 and time_count > 1 as is_whole
            from {{ departed }} as departed
            inner join {{ outstage.once("shares") }} as shares on new_count > staying_count
        ),

        lost as (
            select suspects.event_id, event_time, ingested_at, metric_type, is_whole, dimensions_hash
            from suspects
            inner join
                ({{ outstage.dimension_hashes("suspects", ["event_id"]) }}) as hashes
                on suspects.event_id = hashes.event_id
        ),

        added as (
            select metric_type, dimensions_hash, min(event_time) as first_time, max(event_time) as last_time
            from {{ kept_rows }} as kept_rows
            inner join {{ sets }} as sets on kept_rows.set_id = sets.set_id
            where is_added
            group by metric_type, dimensions_hash
        )

    select lost.event_id, case when is_whole then 'replaced' else 'moved' end as displacement
    from lost
    inner join added on {{ outstage.agreeing("lost", "added", content) }}
    where
        added.first_time <= lost.ingested_at
        and lost.event_time >= {{ outstage.plus_seconds("added.first_time", -hours * 3600) }}
        and lost.event_time <= {{ outstage.plus_seconds("added.last_time", hours * 3600) }}
{% endmacro %}
