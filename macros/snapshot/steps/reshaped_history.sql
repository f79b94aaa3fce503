{# An old snapshot in the new shape. Rows from a full load count as older than any other. #}
{% macro reshaped_history(snapshot, old_fields, layout) %}
    {% set old_by_name = dict(zip(old_fields | map(attribute="name") | map("lower"), old_fields)) %}
    select
        x__client_id,
        coalesce(
            {{ outstage.coarsened_time(layout) }}, {{ outstage.literal(modules.datetime.datetime(1970, 1, 1)) }}
        ) as x__timestamp,
        x__deleted
        {% for field in layout.fields %}
            {% set old = old_by_name.get(field.name | lower) %}
            {% set value = "old_rows." ~ outstage.quoted(old.name) if old else "null" %}
            {% if old and old.data_type == field.data_type %}, {{ value }}
            {% else %}, {{ outstage.retyped(value, old.data_type if old else "NULL", field) }}
            {% endif %} as {{ field.sql }}
        {% endfor %}
    from {{ snapshot }} as old_rows
{% endmacro %}
