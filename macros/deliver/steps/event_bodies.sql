{#
    Each event's JSON up to its value. Snowflake prints doubles with too few digits, so the value travels as a number
    and the runner writes it.
#}
{% macro event_bodies(outbox_page, provider) %}
    with
        page as (select * from {{ outbox_page }} as outbox_page),

        sets as (
            select
                min(place) as set_id
                {% for column in outstage.dimension_columns() %}
                    , {{ outstage.exact_object(column) }} as {{ column }}
                {% endfor %}
            from page
            group by 2, 3, 4, 5
        ),

        entries as (
            {% for column, type in outstage.dimension_columns().items() %}
                select set_id, '{{ type }}' as entry_type, entry_key, entry_value
                from
                    ({{ outstage.object_entries("sets", column, ["set_id"]) }}) as {{ column }}_entries
                    {{ "union all" if not loop.last }}
            {% endfor %}
        ),

        entry_texts as (
            select
                set_id,
                concat(
                    '{"key":',
                    {{ outstage.json_string("entry_key") }},
                    ',"type":"',
                    entry_type,
                    '","value":',
                    case
                        when entry_type = 'fixed' and entry_key = 'is_marketplace'
                        then entry_value
                        else {{ outstage.json_string("entry_value") }}
                    end,
                    '}'
                ) as entry_text
            from entries
        ),

        dimension_lists as (
            select set_id, {{ outstage.joined_text("entry_text", ",", "entry_text") }} as dimension_list
            from entry_texts
            group by set_id
        )

    select
        page.place,
        concat(
            {{ outstage.literal('{"provider":' ~ tojson(provider) ~ ',"id":') }},
            {{ outstage.json_string("page.event_id") }},
            ',"time":"',
            {{ outstage.rfc3339("page.event_time") }},
            '","dimensions":[',
            coalesce(dimension_lists.dimension_list, ''),
            '],"metrics":[{"type":',
            {{ outstage.json_string("page.metric_type") }},
            ',"value":'
        ) as opening,
        page.metric_value
    from page
    inner join sets on {{ outstage.same_dimensions("page", "sets") }}
    left join dimension_lists on sets.set_id = dimension_lists.set_id
{% endmacro %}
