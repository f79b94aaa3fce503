{# An object in its snapshot's shape. A blank client ID becomes null; a shared object's is ''. #}
{% macro stage_rows(relation, layout) %}
    {% set controls = layout.controls %}
    select
        {% if "x__client_id" in controls %}
            {% set client = outstage.exact_text(controls.x__client_id.sql) %}
            {{ outstage.exact_text("case when trim(" ~ client ~ ") <> '' then " ~ client ~ " end") }}
        {% else %} {{ outstage.exact_text("''") }}
        {% endif %} as x__client_id,
        {% if "x__timestamp" in controls %} {{ outstage.finite_time(outstage.utc_time(controls.x__timestamp)) }}
        {% else %} {{ outstage.typed("null", "timestamp") }}
        {% endif %} as x__timestamp,
        {% if "x__deleted" in controls %} coalesce(cast({{ controls.x__deleted.sql }} as boolean), false)
        {% else %} false
        {% endif %} as x__deleted
        {% for field in layout.fields %}, stage.{{ field.source.sql }} as {{ field.sql }} {% endfor %}
    from {{ relation }} as stage
{% endmacro %}
