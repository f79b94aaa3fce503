{#
    New rows as a snapshot stores them: with a part number, and sorted by bucket. They fill their slice's last part, and
    then new ones. `stored_rows` are those that the slices have already, or none.
#}
{% macro numbered_rows(new_rows, stored_rows, layout, part_size=100000) %}
    {% set columns = outstage.row_columns(layout) %}
    {% set part_sizes %}
        (select x__client_id, x__part, count(*) as x__filled from {{ stored_rows }} as stored_rows group by 1, 2)
    {% endset %}
    with
        slices as (
            select
                arriving.x__client_id as x__slice,
                left(md5(arriving.x__client_id), 8) as x__bucket,
                x__arriving,
                {{ "coalesce(x__part, 0)" if stored_rows else 0 }} as x__last_part,
                {{ "coalesce(x__filled, 0)" if stored_rows else 0 }} as x__taken
            from (select x__client_id, count(*) as x__arriving from {{ new_rows }} as new_rows group by 1) as arriving
            {% if stored_rows %}
                left join
                    ({{ outstage.first_rows(part_sizes, "x__client_id", "x__part desc") }}) as last_parts
                    on arriving.x__client_id = last_parts.x__client_id
            {% endif %}
        ),

        {# Counting rows off costs a sort, which only a slice that outgrows its last part needs. #}
        numbered as (
            select {{ columns }}, cast(x__last_part as integer) as x__part, x__bucket
            from {{ new_rows }} as new_rows
            inner join slices on x__client_id = x__slice and x__taken + x__arriving <= {{ part_size }}
            union all
            select
                {{ columns }},
                cast(
                    x__last_part + floor(
                        (x__taken + row_number() over (partition by x__slice order by x__timestamp) - 1)
                        / {{ part_size }}
                    ) as integer
                ),
                x__bucket
            from {{ new_rows }} as new_rows
            inner join slices on x__client_id = x__slice and x__taken + x__arriving > {{ part_size }}
        )

    select *
    from numbered
    order by x__bucket, x__part
{% endmacro %}
