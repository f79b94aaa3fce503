{#
    One row of counts: the window's rows, those with their own ID, the bytes of wide dimension texts, and the dataset's
    events in the same period.
#}
{% macro window_counts(window_rows, events, dataset_name, period) %}
    select *
    from
        (
            select
                count(*) as row_count,
                count(own_id) as own_id_count,
                coalesce(sum({{ outstage.wide_bytes() }}), 0) as wide_bytes
            from {{ window_rows }} as window_rows
        ) as of_rows
    cross join
        (
            select count(*) as event_count
            from {{ events }} as events
            where dataset = {{ outstage.literal(dataset_name) }} and {{ outstage.in_period(period) }}
        ) as of_events
{% endmacro %}
