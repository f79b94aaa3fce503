{# A rule: an object's columns cannot be published as they are. #}
{% macro column_problems(stage_fields, grains) %}
    with
        fields as (select * from {{ stage_fields }} as stage_fields),

        controls as (
            select object_name, name, lower(stage_name) as stage_name, data_type, kind, kinds, wanted
            from fields
            inner join
                (
                    values
                        ('x__client_id', ' text integer ', 'text or an integer'),
                        ('x__timestamp', ' timestamp zoned_timestamp ', 'a timestamp or a date'),
                        ('x__deleted', ' boolean integer null ', 'a boolean')
                ) as accepted(name, kinds, wanted)
                on lower(fields.column_name) = accepted.name
        )

    select
        'wrong_control_type' as code,
        object_name as subject,
        {{ outstage.say("{stage_name} is {data_type} but must be {wanted}. Cast it.") }} as message
    from controls
    where not contains(kinds, ' ' || kind || ' ')

    union all

    select
        'repeated_control',
        object_name,
        case
            when count(distinct stage_name) > 1
            then 'it has both x__client_id and the segment''s client_column. Keep one.'
            else {{ outstage.say("two columns are named {given}. Keep one.", given="min(stage_name)") }}
        end
    from controls
    group by object_name, name
    having count(*) > 1

    union all

    select 'unsendable_name', object_name, {{ outstage.unsendable_message("the column", "stage_name") }}
    from fields
    where {{ outstage.is_unsendable("stage_name") }}

    union all

    select
        'unusable_field_name',
        object_name,
        {{ outstage.say("the column {column_name} has no usable name after its prefix. Rename it.") }}
    from fields
    where field_name = '' or lower(left(field_name, 3)) = 'x__'

    union all

    select
        'barred_field_name',
        object_name,
        {{ outstage.say(
            "the column {column_name} would be named {field_name}, which this warehouse allows no column. Rename it."
        ) }}
    from fields
    where {{ outstage.is_in("lower(field_name)", outstage.barred_column_names()) }}

    union all

    select
        'repeated_field_name',
        object_name,
        {{ outstage.say(
            "the columns {one} and {other} would both be named {name}. Rename one.",
            one="min(column_name)",
            other="max(column_name)",
            name="min(field_name)",
        ) }}
    from fields
    where field_name <> ''
    group by object_name, lower(field_name)
    having count(*) > 1

    union all

    select 'no_fields', object_name, 'it has no column to publish. Add one.'
    from fields
    group by object_name
    having count(field_name) = 0

    union all

    select
        'unknown_grain',
        grains.object_name,
        {{ outstage.say("its grain names {key_name}, which is no column of it. Correct the grain.") }}
    from {{ grains }} as grains
    inner join fields on grains.object_name = fields.object_name
    group by grains.object_name, key_name
    having
        not {{ outstage.any_row(
            "field_name is not null and lower(key_name) in (lower(field_name), lower(column_name))"
        ) }}
{% endmacro %}
