{# Rows repeat their dimensions, so each distinct set is parsed and hashed only once. #}
{% macro dimension_texts(rows) %}
    select min(row_position) as set_id, raw_labels, raw_project_labels, raw_system_labels, raw_fixed_dimensions
    from {{ rows }} as view_rows
    group by raw_labels, raw_project_labels, raw_system_labels, raw_fixed_dimensions
{% endmacro %}
