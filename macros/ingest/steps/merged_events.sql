{#
    The new orphans whose amounts other rows gain, as where a view sums its lines: one that joins another team at its
    time, or several that become fewer within their day.
#}
{% macro merged_events(departed, kept_rows) %}
    with
        gaining_rows as (
            select
                event_time,
                metric_type,
                is_added,
                metric_value - coalesce(stored_value, 0) as amount,
                abs(metric_value) + abs(coalesce(stored_value, 0)) as magnitude
            from {{ kept_rows }} as kept_rows
            where outcome <> 'unchanged' and abs(metric_value) < 1e100 and abs(coalesce(stored_value, 0)) < 1e100
        ),

        gains as (
            select false as is_of_day, event_time, metric_type, amount, magnitude, 0 as row_count
            from gaining_rows
            where not is_added
            union all
            select true, date_trunc('day', event_time), metric_type, sum(amount), sum(magnitude), count(*)
            from gaining_rows
            group by 2, 3
        ),

        leaving as (
            select *, date_trunc('day', event_time) as day_start
            from {{ departed }} as departed
            where is_new and has_generated_id
        ),

        losses as (
            select event_id, false as is_of_day, event_time, metric_type, metric_value as amount, 1 as event_count
            from leaving
            union all
            select
                event_id,
                true,
                day_start,
                metric_type,
                sum(metric_value) over (partition by day_start, metric_type),
                count(*) over (partition by day_start, metric_type)
            from leaving
        ),

        gained as (
            select distinct losses.event_id
            from losses
            inner join
                gains
                on {{ outstage.agreeing("losses", "gains", ["is_of_day", "event_time", "metric_type"]) }}
                {# Sums of doubles are not exact. Nearly equal amounts share this number, which keeps the join on equality. #}
                and round(100 * ln(abs(nullif(losses.amount, 0)))) = round(100 * ln(abs(nullif(gains.amount, 0))))
            where abs(losses.amount - gains.amount) <= 1e-11 * gains.magnitude and gains.row_count < losses.event_count
        ),

        {# Among many corrections a few amounts agree by chance, so most of a moment's orphans must. #}
        shares as (
            select
                gained.event_id,
                count(gained.event_id) over (partition by event_time, metric_type) as gained_count,
                count(*) over (partition by event_time, metric_type) as event_count
            from leaving
            left join gained on leaving.event_id = gained.event_id
        )

    select event_id
    from shares
    where event_id is not null and 2 * gained_count >= event_count
{% endmacro %}
