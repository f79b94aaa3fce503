{# The fields that differ between the stage and outstage_fields. They are matched by name, in any letter case. #}
{% macro field_changes(stage_fields, stored_fields, segment_name) %}
    with
        staged as (select * from {{ stage_fields }} as stage_fields where field_name is not null),

        stored as (
            select * from {{ stored_fields }} as stored_fields where segment = {{ outstage.literal(segment_name) }}
        ),

        compared as (
            select
                coalesce(staged.table_name, stored.table_name) as table_name,
                stored.field_name as old_name,
                stored.data_type as old_type,
                staged.data_type as new_type,
                (staged.field_name is distinct from stored.field_name)
                or (staged.data_type is distinct from stored.data_type)
                or (staged.field_position is distinct from stored.field_position) as changes_shape,
                {# A stored field's is_key is null, and so agrees with any key, after rebuild_state. #}
                coalesce(staged.is_key, false)
                <> case when stored.field_name is null then false else stored.is_key end as changes_key,
                staged.column_name is distinct from stored.source_column as changes_source
            from staged
            full join
                stored on staged.table_name = stored.table_name and lower(staged.field_name) = lower(stored.field_name)
        )

    select *
    from compared
    where changes_shape or changes_key or changes_source
{% endmacro %}
