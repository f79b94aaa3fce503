{#
    Each event's JSON up to its value. Snowflake prints doubles with too few digits, so the value travels as a number
    and the runner writes it. The page's dimensions are JSON text, and each distinct set of texts is rendered once.
#}
{% macro event_bodies(page_events, provider) %}
    {% set columns = outstage.dimension_columns() %}
    with
        page as (select * from {{ page_events }} as page_events),

        texts as (
            select min(place) as set_id, {{ columns | join(", ") }} from page group by {{ columns | join(", ") }}
        ),

        sets as (
            select set_id {% for column in columns %}, {{ outstage.parsed_json(column) }} as {{ column }} {% endfor %}
            from texts
        ),

        entries as (
            {% for column, type in columns.items() %}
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
    inner join texts on {{ outstage.agreeing("page", "texts", columns) }}
    left join dimension_lists on texts.set_id = dimension_lists.set_id
{% endmacro %}
