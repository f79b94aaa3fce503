{# A rule: a text column of an object that goes to everyone holds two or more clients' IDs. #}
{% macro client_values(rows, text_fields, clients, object_name, segment_name, client_column="x__client_id") %}
    with
        live_rows as (select * from {{ rows }} as all_rows where not x__deleted),

        {# A union may be only so deep, so each branch of a wide object's takes several columns. #}
        cells as (
            {% for group in text_fields | slice([text_fields | length, 40] | min) %}
                {% set names = group | map(attribute="source.name") | list %}
                select
                    x__name as column_name,
                    case
                        x__name
                        {% for field in group %}
                            when {{ outstage.literal(field.source.name) }} then {{ outstage.exact_text(field.sql) }}
                        {% endfor %}
                    end as cell
                from live_rows
                cross join {{ outstage.given_values("x__name", names) }} as names {{ "union all" if not loop.last }}
            {% endfor %}
        )

    select
        'holds_clients_rows' as code,
        {{ outstage.literal(object_name) }} as subject,
        {{ outstage.say(
            "its column {column_name} holds the IDs of {clients}",
            clients=outstage.counted("count(distinct cell)", "client"),
        ) }} || {{ outstage.unsplit_advice(segment_name, client_column) }} as message
    from cells
    where cell in (select client_id from {{ clients }} as clients)
    group by column_name
    having count(distinct cell) > 1
    order by column_name
    limit 1
{% endmacro %}
