{# A rule: the view's columns break the contract, or lack one that order_by names. #}
{% macro view_problems(columns, sort_columns, view_name) %}
    with
        columns_found as (select * from {{ columns }} as view_columns),

        contract as (
            select *
            from
                (
                    values
                        ('event_time', true, ' timestamp zoned_timestamp ', 'a timestamp or a date'),
                        ('metric_type', true, ' text ', 'text'),
                        ('metric_value', true, ' number integer ', 'a number'),
                        {% for name in outstage.dimension_columns() %}
                            ('{{ name }}', false, ' object text null ', 'an object or JSON text'),
                        {% endfor %}
                        ('event_id', false, ' text integer null ', 'text or an integer')
                ) as terms(name, is_required, kinds, wanted)
        ),

        compared as (
            select upper(contract.name) as name, is_required, kinds, wanted, data_type, kind
            from contract
            left join columns_found on contract.name = columns_found.column_name
            where exists (select 1 from columns_found)
        )

    select
        'missing_view' as code,
        {{ outstage.literal(view_name) }} as subject,
        {{ outstage.say(
            "{view} does not exist or cannot be read."
            ~ " Build it (outstage run --build), or correct the dataset's model, source or relation.",
            view=outstage.literal(view_name),
        ) }} as message
    from columns_found
    having count(*) = 0

    union all

    select 'missing_column', name, {{ outstage.say("the column {name} is missing. Add it to the view as {wanted}.") }}
    from compared
    where is_required and kind is null

    union all

    select
        'wrong_column_type',
        name,
        {{ outstage.say("{name} is {data_type} but must be {wanted}. Cast it in the view.") }}
    from compared
    where not contains(kinds, ' ' || kind || ' ')

    union all

    select 'repeated_column', name, {{ outstage.say("two columns are named {name}. Rename one in the view.") }}
    from compared
    group by name
    having count(*) > 1

    union all

    select
        'unknown_sort_column',
        column_name,
        {{ outstage.say("order_by names {column_name}, which the view lacks. Add the column or change order_by.") }}
    from {{ sort_columns }} as sort_columns
    where exists (select 1 from columns_found) and lower(column_name) not in (select column_name from columns_found)
{% endmacro %}
