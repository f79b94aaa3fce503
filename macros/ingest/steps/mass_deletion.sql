{#
    A rule, under `orphans: delete`: the period would be left with under half as many events as it has. Those that an
    earlier run decided to delete count on neither side, nor do those at the period's extra times.
#}
{% macro mass_deletion(orphan_fates, events, identified_rows, dataset_name, period) %}
    with
        fates as (
            select *, outcome in ('orphaned', 'orphan_aged_out') as is_staying
            from {{ orphan_fates }} as fates
            where {{ outstage.in_bounds(period) }}
        ),

        stored as (
            select *
            from {{ events }} as events
            where dataset = {{ outstage.literal(dataset_name) }} and {{ outstage.in_period(period) }}
        ),

        named as (
            select event_id
            from {{ identified_rows }} as identified_rows
            except
            select event_id
            from stored
            where not ({{ outstage.in_bounds(period) }})
        ),

        counts as (
            select
                (select count(*) from stored where {{ outstage.in_bounds(period) }})
                - (select count(*) from fates where is_waiting and not is_staying) as old_count,
                (select count(*) from named) + (select count(*) from fates where is_staying) as new_count
        )

    select {{ outstage.finding("mass_deletion", outstage.literal(dataset_name), old="old_count", new="new_count") }}
    from counts
    where 2 * new_count < old_count
{% endmacro %}
