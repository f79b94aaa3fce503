{#
    What is left to do once a segment's snapshots are loaded, in one round trip. `earlier_results` are the rows of
    outstage_load_results that this load's will replace.
#}
{% macro load_outlook(wanted_tables, earlier_results, failures, arrivals, unused_snapshots) %}
    with
        wanted as (select * from {{ wanted_tables }} as wanted_tables),

        parts as (
            select schema_name, table_name, 1 as new_count, 0 as earlier_count
            from wanted
            where object_name is not null or failure is not null
            union all
            select schema_name, table_name, 0, 1
            from {{ earlier_results }} as earlier_results
        ),

        odd_parts as (
            select schema_name
            from parts
            group by schema_name, table_name
            having sum(new_count) <> 1 or sum(earlier_count) <> 1
        )

    select
        (select count(*) from wanted where must_publish or must_grant) > 0 as has_plan,
        (select count(*) from odd_parts)
        + (select count(*) from {{ failures }} as failures)
        + (select count(*) from {{ arrivals }} as arrivals)
        = 0 as is_routine,
        (select count(*) from {{ unused_snapshots }} as unused)
        + (select count(*) from wanted where snapshot_name <> held_snapshot)
        > 0 as may_free_snapshots
{% endmacro %}
