{# A rule: `hide` names a column that an object lacks or cannot do without. A typo must not expose the real one. #}
{% macro hide_problems(stage_fields, hidden) %}
    with
        fields as (select * from {{ stage_fields }} as stage_fields),

        named as (
            select hidden.object_name, hidden.hidden_name, fields.stage_name, fields.field_name, fields.is_key
            from {{ hidden }} as hidden
            left join fields on {{ outstage.is_named_in_hide("fields", "hidden") }}
            where hidden.object_name in (select object_name from fields)
        )

    select
        'unknown_hidden_column' as code,
        named.object_name as subject,
        {{ outstage.say("hide names {named.hidden_name}, which is no column of it.") }} || case
            when {{ outstage.is_near("lower(named.hidden_name)", "lower(fields.stage_name)") }}
            then {{ outstage.say(" Did you mean {fields.stage_name}?") }}
            else ' Correct or remove it.'
        end as message
    from named
    inner join fields on named.object_name = fields.object_name
    where named.stage_name is null
    qualify
        row_number() over (
            partition by named.object_name, named.hidden_name
            order by
                {{ outstage.edit_distance("lower(named.hidden_name)", "lower(fields.stage_name)") }}, fields.stage_name
        )
        = 1

    union all

    select
        'hidden_key',
        object_name,
        {{ outstage.say("hide names {stage_name}, which is part of its key. Remove it from hide, or change the key.") }}
    from named
    where is_key

    union all

    select
        'hidden_control',
        object_name,
        {{ outstage.say("hide names {stage_name}, which only steers the load. Remove it from hide.") }}
    from named
    where stage_name is not null and field_name is null
{% endmacro %}
