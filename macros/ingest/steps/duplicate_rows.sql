{# The rows that come after the first with their ID. #}
{% macro duplicate_rows(identified_rows, window_rows, sets) %}
    with
        {# Numbers group faster than IDs. A row whose ID only shares a hash is its own first, and drops out below. #}
        repeated_hashes as (
            select {{ outstage.quick_hash("event_id") }} as id_hash
            from {{ identified_rows }} as identified_rows
            group by 1
            having count(*) > 1
        ),

        contenders as (
            select
                window_rows.row_rank,
                identified_rows.row_position,
                identified_rows.event_id,
                identified_rows.event_time,
                identified_rows.metric_type,
                identified_rows.metric_value,
                sets.dimensions_hash
            from {{ identified_rows }} as identified_rows
            inner join {{ window_rows }} as window_rows on identified_rows.row_position = window_rows.row_position
            inner join {{ sets }} as sets on identified_rows.set_id = sets.set_id
            where {{ outstage.quick_hash("identified_rows.event_id") }} in (select id_hash from repeated_hashes)
        ),

        firsts as ({{ outstage.first_rows("contenders", "event_id", "row_rank asc, row_position asc") }})

    select
        contenders.row_position,
        contenders.event_id,
        case
            when
                {{ outstage.agreeing(
                    "contenders", "firsts", ["event_time", "metric_type", "metric_value", "dimensions_hash"]
                ) }}
            then 'duplicate'
            else 'conflicting_duplicate'
        end as reason
    from contenders
    inner join firsts on contenders.event_id = firsts.event_id
    where contenders.row_position <> firsts.row_position
{% endmacro %}
