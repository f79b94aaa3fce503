{# The rows that come after the first with their ID. See ranks_of. #}
{% macro duplicate_rows(identified_rows, sets, ranks) %}
    {% set order = [] %}
    {% for name, term in ranks.items() %} {% do order.append(name ~ " " ~ term.order) %} {% endfor %}
    with
        {# Numbers group faster than IDs. A row whose ID only shares a hash is its own first, and drops out below. #}
        repeated_hashes as (
            select {{ outstage.quick_hash("event_id") }} as id_hash
            from {{ identified_rows }} as identified_rows
            group by 1
            having count(*) > 1
        ),

        contenders as (
            select identified_rows.*, sets.dimensions_hash
            from {{ identified_rows }} as identified_rows
            inner join {{ sets }} as sets on identified_rows.set_id = sets.set_id
            where {{ outstage.quick_hash("identified_rows.event_id") }} in (select id_hash from repeated_hashes)
        ),

        firsts as ({{ outstage.first_rows("contenders", "event_id", (order + ["row_position asc"]) | join(", ")) }})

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
