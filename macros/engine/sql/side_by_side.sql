{#
    Several relations as one select, so that they cost one round trip. `parts` is {name: [relation, columns]}, and a
    column's name has one kind in all of them. Each row has its part's name as x__part, and nulls for others' columns.
#}
{% macro side_by_side(parts) %}
    {% set nulls = {} %}
    {% for _, columns in parts.values() %}
        {% for name, kind in columns.items() %} {% do nulls.update({name: outstage.typed("null", kind)}) %} {% endfor %}
    {% endfor %}
    {% for part, (relation, columns) in parts.items() %}
        select
            '{{ part }}' as x__part
            {% for name, null in nulls.items() %}, {{ name if name in columns else null ~ " as " ~ name }} {% endfor %}
        from {{ relation }} as part {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
