{% macro dimension(key, column="labels", alias=none) %}
    {% set columns = outstage.dimension_columns() %}
    {% if column | lower not in columns %}
        {% do outstage.fail(
            "outstage.dimension: the column must be one of " ~ columns | join(", ") ~ ", not " ~ column ~ "."
        ) %}
    {% endif %}
    {% set stored_key = key | lower if column | lower == "fixed_dimensions" else key | string %}
    {{ return(outstage.object_value((alias ~ "." if alias else "") ~ column, stored_key)) }}
{% endmacro %}
