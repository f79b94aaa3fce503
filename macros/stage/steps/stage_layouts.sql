{# Each object that could be read, with what its columns say of how it loads. #}
{% macro stage_layouts(stage_fields, shared_objects) %}
    select
        object_name,
        table_name,
        {{ outstage.any_row("lower(column_name) = 'x__client_id'") }} as has_client_id,
        {{ outstage.any_row("lower(column_name) = 'x__deleted'") }} as has_deletions,
        case
            when not {{ outstage.any_row("lower(column_name) = 'x__timestamp'") }}
            then 'full'
            when {{ outstage.any_row("is_key") }}
            then 'upsert'
            else 'append'
        end as load_mode,
        {{ outstage.is_in("object_name", shared_objects) }} as is_shared
    from {{ stage_fields }} as stage_fields
    group by object_name, table_name
{% endmacro %}
