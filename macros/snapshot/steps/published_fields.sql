{# One object's rows of outstage_fields. #}
{% macro published_fields(stage_fields, object) %}
    select
        {{ outstage.literal(object.segment) }} as segment,
        table_name,
        field_position,
        field_name,
        column_name as source_column,
        field_role,
        data_type,
        is_key
    from {{ stage_fields }} as stage_fields
    where table_name = {{ outstage.literal(object.table_name) }} and field_name is not null
{% endmacro %}
