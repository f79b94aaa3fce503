{#
    A rule: keys had one owner each, and now some have several. `are_all_rows` is false for a look at the changed keys
    alone, which may all be new.
#}
{% macro moved_keys(old_rows, new_rows, layout, segment_name, are_all_rows) %}
    {% set columns = (["x__deleted"] + layout.key_fields | map(attribute="sql") | list) | join(", ") %}
    with
        owners as (
            select sum(x__was_held) as owners_before, sum(1 - x__was_held) as owners_after
            from
                (
                    select {{ columns }}, 1 as x__was_held
                    from {{ old_rows }} as old_rows
                    union all
                    select {{ columns }}, 0
                    from {{ new_rows }} as new_rows
                ) as versions
            where not x__deleted
            group by {{ outstage.key_of(layout, "versions", across_clients=true) | join(", ") }}
        )

    select
        'moved_keys' as code,
        {{ outstage.literal(layout.name) }} as subject,
        {{ outstage.say(
            "each key had one client until now, and several hold {keys}. If a row moved, its former client still has"
            ~ " it: list the object under outstage_segments.{segment}.global_keys.",
            keys=outstage.counted("count(case when owners_after > 1 then 1 end)", "key"),
            segment=outstage.literal(segment_name),
        ) }} as message
    from owners
    having max(owners_before) {{ "=" if are_all_rows else "<=" }} 1 and max(owners_after) > 1
{% endmacro %}
