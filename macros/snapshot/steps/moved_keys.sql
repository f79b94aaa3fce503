{# A rule: keys had one owner each, and now some have several. #}
{% macro moved_keys(stored_rows, removed_rows, added_rows, layout, segment_name) %}
    {% set columns = (["x__deleted"] + layout.key_fields | map(attribute="sql") | list) | join(", ") %}
    with
        owners as (
            select sum(x__before) as owners_before, sum(x__after) as owners_after
            from
                (
                    {% for rows, before, after in [[stored_rows, 1, 1], [removed_rows, 0, -1], [added_rows, 0, 1]] %}
                        select {{ columns }}, {{ before }} as x__before, {{ after }} as x__after
                        from {{ rows }} as some_rows {{ "union all" if not loop.last }}
                    {% endfor %}
                ) as versions
            where not x__deleted
            group by {{ outstage.key_of(layout, "versions", across_clients=true) | join(", ") }}
        )

    select
        {{ outstage.finding(
            "moved_keys", outstage.literal(layout.name), count="count(case when owners_after > 1 then 1 end)",
            segment=outstage.literal(segment_name),
        ) }}
    from owners
    having max(owners_before) = 1 and max(owners_after) > 1
{% endmacro %}
