{# The rows that only one of two relations has. #}
{% macro differing_rows(left, right, layout) %}
    select *
    from ({{ outstage.surplus_rows(left, right, layout.fields, by_time=true) }}) as only_left
    union all
    select *
    from ({{ outstage.surplus_rows(right, left, layout.fields, by_time=true) }}) as only_right
{% endmacro %}
