{#
    What another segment's snapshot has of the `clients`, and this one lacks. `history` has its `rows` in this shape,
    and the lowercase `names` of its fields. A version that both have stays as it is here, since the other may hide
    columns. A key that has one owner is taken only if no client here has it.
#}
{% macro missed_history(history, snapshot, clients, layout) %}
    {% set sound = outstage.rows_where(history.rows, "not " ~ outstage.is_faulty(layout)) %}
    {% set theirs = outstage.rows_where(
        outstage.nested(outstage.owned_versions(sound, none, layout)) if layout.has_global_keys else sound,
        "x__client_id in (select client_id from " ~ clients ~ " as clients)",
    ) %}
    {% if layout.load_mode == "append" %}
        {% set common, moment = [], ["x__client_id", "x__timestamp"] %}
        {% for field in layout.fields if field.name | lower in history.names %}
            {% do common.append(field) %}
        {% endfor %}
        {# A row may differ only by a column that was once hidden, so no more come than are missing at that time. #}
        with
            shortfalls as (
                select x__client_id, x__timestamp, sum(x__copies) as x__missing
                from
                    (
                        select x__client_id, x__timestamp, 1 as x__copies
                        from {{ theirs }} as theirs
                        union all
                        select x__client_id, x__timestamp, -1
                        from {{ snapshot }} as stored
                    ) as copies
                group by x__client_id, x__timestamp
            )

        select surplus.*
        from ({{ outstage.surplus_rows(theirs, snapshot, common, by_time=true) }}) as surplus
        inner join shortfalls on {{ outstage.agreeing("surplus", "shortfalls", moment) }}
        qualify
            row_number() over (
                partition by surplus.{{ moment | join(", surplus.") }}
                order by {{ outstage.row_hash(common, "surplus") }}
            )
            <= shortfalls.x__missing
    {% else %}
        select newest.*
        from
            (
                select * from {{ theirs }} as versions qualify {{ outstage.is_winning_version(layout, "versions") }}
            ) as newest
        left join
            {{ snapshot }} as stored on {{ outstage.same_key(layout, "stored", "newest", layout.has_global_keys) }}
            {% if not layout.has_global_keys %} and stored.x__timestamp >= newest.x__timestamp
            {% endif %}
        where stored.x__client_id is null
    {% endif %}
{% endmacro %}
