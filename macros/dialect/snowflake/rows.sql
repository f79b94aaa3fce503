{# Snowflake sorts NaN above infinity, so this excludes it too. #}
{% macro snowflake__outstage_is_finite(expression) -%} abs({{ expression }}) < cast('inf' as double) {%- endmacro %}

{% macro snowflake__outstage_row_hash(columns, qualifier) %}
    {% set values = [] %}
    {% for column in columns %}
        {% set value = qualifier ~ column.sql %}
        {% do values.append("st_asewkt(" ~ value ~ ")" if column.data_type.upper().startswith("GEO") else value) %}
    {% endfor %}
    {{ return("hash(" ~ (values | join(", ") or "0") ~ ")") }}
{% endmacro %}

{% macro snowflake__outstage_numbering(source, columns, order, must_sort) %}
    {{ return(outstage.sorted_numbering(source, columns, order, "row_number() over (order by seq8())")) }}
{% endmacro %}
