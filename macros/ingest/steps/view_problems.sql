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

    select {{ outstage.finding("missing_view", outstage.literal(view_name)) }}
    from columns_found
    having count(*) = 0

    union all

    select {{ outstage.finding("missing_column", "name", wanted="wanted") }}
    from compared
    where is_required and kind is null

    union all

    select {{ outstage.finding("wrong_column_type", "name", data_type="data_type", wanted="wanted") }}
    from compared
    where not {{ outstage.contains("kinds", "' ' || kind || ' '") }}

    union all

    select {{ outstage.finding("repeated_column", "name") }}
    from compared
    group by name
    having count(*) > 1

    union all

    select {{ outstage.finding("unknown_sort_column", "column_name") }}
    from {{ sort_columns }} as sort_columns
    where exists (select 1 from columns_found) and lower(column_name) not in (select column_name from columns_found)
{% endmacro %}
