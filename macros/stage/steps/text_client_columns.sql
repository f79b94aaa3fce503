{# Each object's x__client_id, where it is text. #}
{% macro text_client_columns(stage_objects, stage_fields) %}
    select objects.identifier, fields.stage_name
    from {{ stage_objects }} as objects
    inner join {{ stage_fields }} as fields on objects.object_name = fields.object_name
    where lower(fields.column_name) = 'x__client_id' and fields.kind = 'text'
    order by objects.identifier
{% endmacro %}
