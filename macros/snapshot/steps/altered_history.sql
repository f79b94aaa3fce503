{#
    A rule: a new type would change stored values. `retypings` are [old field, new field] pairs. A value is unchanged if
    casting it there and back gives exactly what was stored. Of a deletion, only the key matters.
#}
{% macro altered_history(snapshot, retypings, layout) %}
    {% set casts = [] %}
    with
        counts as (
            select
                {% for old, new in retypings %}
                    {% set there = outstage.retyped(old.sql, old.data_type, new) %}
                    {% set restored = dict(old, sql="(" ~ outstage.retyped(there, new.data_type, old) ~ ")") %}
                    {% do casts.append([loop.index, old.name, old.data_type, new.data_type]) %}
                    count(
                        case
                            {% if new not in layout.key_fields %} when x__deleted then null {% endif %}
                            when {{ outstage.row_hash([old]) }} <> {{ outstage.row_hash([restored]) }}
                            then 1
                        end
                    ) as altered_{{ loop.index }}{{ "," if not loop.last }}
                {% endfor %}
            from {{ snapshot }} as old_rows
        ),

        by_column as (
            select
                casts.*,
                case
                    place {% for cast in casts %} when {{ loop.index }} then altered_{{ loop.index }} {% endfor %}
                end as value_count
            from counts
            cross join
                {{ outstage.given_rows(
                    {"place": "integer", "name": "text", "old_type": "text", "new_type": "text"}, casts
                ) }} as casts
        )

    select
        {{ outstage.finding(
            "history_altered", outstage.literal(layout.name), name="name", old="old_type", new="new_type",
            count="value_count"
        ) }}
    from by_column
    where value_count > 0
{% endmacro %}
