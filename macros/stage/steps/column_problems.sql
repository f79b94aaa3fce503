{# A rule: an object's columns cannot be published as they are. #}
{% macro column_problems(stage_columns, engine) %}
    with
        all_columns as (select * from {{ stage_columns }} as stage_columns),

        controls as (
            select object_name, control, folded, data_type, kind, kinds, wanted
            from all_columns
            inner join
                (
                    values
                        ('x__client_id', ' text integer ', 'text or an integer'),
                        ('x__timestamp', ' timestamp zoned_timestamp ', 'a timestamp or a date'),
                        ('x__deleted', ' boolean integer null ', 'a boolean')
                ) as accepted(accepted_name, kinds, wanted)
                on all_columns.control = accepted.accepted_name
        )

    select
        {{ outstage.finding(
            "wrong_control_type", "object_name", column="folded", data_type="data_type", wanted="wanted"
        ) }}
    from controls
    where not {{ outstage.contains("kinds", "' ' || kind || ' '") }}

    union all

    select
        {{ outstage.finding(
            "repeated_control", "object_name", one="min(folded)", other="max(folded)", control="control"
        ) }}
    from controls
    group by object_name, control
    having count(*) > 1

    {% if engine.unsendable_names %}
        union all

        select {{ outstage.finding("unsendable_name", "object_name", noun="'the column'", name="name") }}
        from all_columns
        where {{ outstage.matches("name", engine.unsendable_names) }}
    {% endif %}

    union all

    select {{ outstage.finding("unusable_field_name", "object_name", column="name") }}
    from all_columns
    where field_name = '' or left(folded_field, 3) = 'x__'

    union all

    select {{ outstage.finding("barred_field_name", "object_name", column="name", name="field_name") }}
    from all_columns
    where {{ outstage.is_in("folded_field", engine.barred_column_names) }}

    union all

    select
        {{ outstage.finding(
            "repeated_field_name", "object_name", one="min(name)", other="max(name)", name="min(field_name)"
        ) }}
    from all_columns
    where field_name <> ''
    group by object_name, folded_field
    having count(*) > 1

    union all

    select {{ outstage.finding("no_fields", "object_name") }}
    from all_columns
    group by object_name
    having count(field_name) = 0
{% endmacro %}
