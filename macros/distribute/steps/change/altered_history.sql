{#
    A rule: a new type would change stored values. `retypings` are [old field, new field] pairs. A value is unchanged if
    casting it there and back gives exactly what was stored. Of a deletion, only the key matters.
#}
{% macro altered_history(snapshot, retypings, layout) %}
    {% for old, new in retypings %}
        {% set there = outstage.retyped(old.sql, old.data_type, new) %}
        {% set restored = dict(old, sql="(" ~ outstage.retyped(there, new.data_type, old) ~ ")") %}
        select
            'history_altered' as code,
            {{ outstage.literal(layout.name) }} as subject,
            {{ outstage.say(
                "casting {name} from {old_type} to {new_type} would change {values} in its history.",
                name=outstage.literal(old.name),
                old_type=outstage.literal(old.data_type),
                new_type=outstage.literal(new.data_type),
                values=outstage.counted("count(*)", "value"),
            ) }} as message
        from {{ snapshot }} as old_rows
        where
            {{ outstage.row_hash([old]) }} <> {{ outstage.row_hash([restored]) }}
            {% if new not in layout.key_fields %} and not x__deleted {% endif %}
        having count(*) > 0 {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
