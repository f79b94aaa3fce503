{#
    Reads the naming convention. Each stage column gets its role, its field_name in a workspace (null for an x__
    column), and whether it is part of the key: the object's grain if it has one, else its cp__ columns.
    The segment's client column takes x__client_id as its column_name. stage_name is always the stage's own.
#}
{% macro stage_fields(columns, grains, client_column="x__client_id") %}
    with
        keys as (select distinct object_name, lower(key_name) as key_name from {{ grains }} as grains),

        renamed as (
            select
                * exclude (column_name),
                case
                    when
                        lower(column_name) = {{ outstage.literal(client_column) }}
                        and lower(column_name) <> 'x__client_id'
                    then 'x__client_id'
                    else column_name
                end as column_name,
                column_name as stage_name
            from {{ columns }} as stage_columns
        ),

        with_roles as (
            select
                *,
                case
                    when contains(column_name, '__')
                    then
                        case
                            lower(split_part(column_name, '__', 1))
                            when 'cp'
                            then 'key'
                            when 'a'
                            then 'attribute'
                            when 'l'
                            then 'label'
                            when 'f'
                            then 'fact'
                            when 'd'
                            then 'date'
                            when 'r'
                            then 'reference'
                        end
                end as field_role
            from renamed
        ),

        with_names as (
            select
                *,
                case
                    when field_role is not null
                    then substr(column_name, length(split_part(column_name, '__', 1)) + 3)
                    when lower(left(column_name, 3)) <> 'x__'
                    then column_name
                end as field_name
            from with_roles
        )

    select
        with_names.*,
        count(field_name) over (
            partition by with_names.object_name
            order by column_position
            rows between unbounded preceding and current row
        ) as field_position,
        field_name is not null
        and case
            when grained.object_name is null
            then coalesce(field_role = 'key', false)
            else coalesce(by_field.key_name, by_column.key_name) is not null
        end as is_key
    from with_names
    left join (select distinct object_name from keys) as grained on with_names.object_name = grained.object_name
    left join
        keys as by_field on with_names.object_name = by_field.object_name and lower(field_name) = by_field.key_name
    left join
        keys as by_column on with_names.object_name = by_column.object_name and lower(column_name) = by_column.key_name
{% endmacro %}

{% macro stage_field_columns() %}
    {{ return({
        "object_name": "text",
        "table_name": "text",
        "column_name": "text",
        "stage_name": "text",
        "field_name": "text",
        "field_role": "text",
        "data_type": "text",
        "kind": "text",
        "column_position": "integer",
        "field_position": "integer",
        "is_key": "boolean",
    }) }}
{% endmacro %}
