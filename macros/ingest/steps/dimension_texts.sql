{# Rows repeat their dimensions, so each distinct set is parsed and hashed only once. #}
{% macro dimension_texts(checked_rows) %}
    select min(row_position) as set_id, raw_labels, raw_project_labels, raw_system_labels, raw_fixed_dimensions
    from {{ checked_rows }} as checked_rows
    where skip_reason is null
    group by raw_labels, raw_project_labels, raw_system_labels, raw_fixed_dimensions
{% endmacro %}
