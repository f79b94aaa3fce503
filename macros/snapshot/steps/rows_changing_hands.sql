{#
    A rule: over two thirds of the rows that a load would add were one other client's alone, as after a wrong join.
    Fewer would also catch small counts that coincide between clients.

    Rows are compared twice: in all `fields`, and without the key and those that have one value for each client. A
    join takes such a value, as it does an account's name, from the wrong client too. Rows that only repeat a client's
    own values still count as added, as far as the object grows by them.
#}
{% macro rows_changing_hands(past_rows, removed_rows, added_rows, slices, fields, layout) %}
    {% set hashes, read = [], [] %}
    {% for field in fields %}
        {% set is_plain = field.kind not in ("object", "other") %}
        {% do hashes.append(outstage.quick_hash(field.sql) if is_plain else outstage.row_hash([field])) %}
        {% do read.append("case when x__reads_{} then {} else 0 end".format(loop.index, hashes[-1])) %}
    {% endfor %}
    {% set values = outstage.quick_hash((["x__reading"] + read) | join(", ")) %}
    with
        spreads as (
            select
                x__client_id
                {% for hash in hashes %}, min({{ hash }}) <> max({{ hash }}) as x__varies_{{ loop.index }} {% endfor %}
            from {{ past_rows }} as past_rows
            where not x__deleted
            group by x__client_id
        ),

        readings as (
            select 1 as x__reading {% for field in fields %}, true as x__reads_{{ loop.index }} {% endfor %}
            union all
            select
                2
                {% for field in fields %}
                    , {{ outstage.any_row("false" if field in layout.key_fields else "x__varies_" ~ loop.index) }}
                {% endfor %}
            from spreads
        ),

        had as (
            select distinct {{ values }} as x__values, x__client_id as x__holder
            from {{ past_rows }} as past_rows
            cross join readings
            where not x__deleted
        ),

        sole_owners as (select x__values, min(x__holder) as x__owner from had group by x__values having count(*) = 1),

        growth as (
            select
                (select count(*) from {{ added_rows }} as added_rows where not x__deleted)
                - (select count(*) from {{ removed_rows }} as removed_rows where not x__deleted) as x__growth
        ),

        totals as (
            select
                x__reading,
                greatest(count(*), min(x__growth)) as x__added,
                count(x__owner) as x__taken,
                count(distinct x__owner) as x__owners,
                min(x__owner) as x__example,
                min(case when x__owner is not null then {{ outstage.key_text(layout) }} end) as x__key
            from
                (
                    select added_rows.*, x__reading, {{ values }} as x__values
                    from {{ added_rows }} as added_rows
                    cross join readings
                    where not x__deleted
                ) as arriving
            cross join growth
            left join had on arriving.x__values = had.x__values and x__client_id = x__holder
            left join sole_owners on arriving.x__values = sole_owners.x__values
            where x__holder is null
            group by x__reading
        )

    select
        {{ outstage.finding(
            "rows_change_hands", outstage.literal(layout.name), count="x__taken", added="x__added", owners="x__owners",
            id="case when x__key is null then x__example end", key="x__key",
        ) }}
    from
        (
            select *
            from totals
            where x__taken * 3 > x__added * 2 and x__owners >= 2 and {{ outstage.are_many("x__taken", slices) }}
            order by x__reading
            limit 1
        ) as verdict
{% endmacro %}

{# A condition on a number of rows: they are too many to be chance, and a tenth of the object. #}
{% macro are_many(count, slices) -%}
    {{ count }} >= {{ outstage.few_rows() }}
    and {{ count }} * 10 >= (select coalesce(sum(row_count), 0) from {{ slices }} as slices)
{%- endmacro %}

{# Fewer rows than this may come, go or coincide by chance. #}
{% macro few_rows() %} {{ return(20) }} {% endmacro %}
