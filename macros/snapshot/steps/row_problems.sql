{# A rule: stage rows that have no client, or in an incremental object no time or key. It points to one. #}
{% macro row_problems(rows, layout) %}
    {% set faults = outstage.row_faults(layout) %}
    {% set row_address = outstage.row_address(layout) %}
    with
        counts as (
            select
                {% for fault in faults %}
                    count(case when {{ fault.condition }} then 1 end) as fault_{{ loop.index }},
                    min(
                        case when {{ fault.condition }} then {{ row_address }} end
                    ) as example_{{ loop.index }}{{ "," if not loop.last }}
                {% endfor %}
            from {{ rows }} as stage_rows
        ),

        faults as (
            {% for fault in faults %}
                select
                    '{{ fault.code }}' as code,
                    {{ outstage.literal(fault.name) }} as fault,
                    fault_{{ loop.index }} as row_count,
                    example_{{ loop.index }} as example
                from counts {{ "union all" if not loop.last }}
            {% endfor %}
        )

    select
        code,
        {{ outstage.literal(layout.name) }} as subject,
        {{ outstage.say(
            "it has {rows} with {fault}{example}. Fill it in, or filter such rows out.",
            example="case when example = '' then '' else ', such as one' || example end",
            rows=outstage.counted("row_count", "row"),
        ) }} as message
    from faults
    where row_count > 0
    order by code, fault
{% endmacro %}

{# Such as " of the client oak, with the key [cp__id: 7]". An erasure finds both by these words: see mentions.sql. #}
{% macro row_address(layout) %}
    {% set keys = [] %}
    {% for field in layout.key_fields if field.kind not in ("object", "other") %}
        {% set value = outstage.shortened("coalesce(cast(" ~ field.sql ~ " as varchar), 'null')") %}
        {% do keys.append(outstage.literal(field.source.name | lower ~ ": ") ~ " || " ~ outstage.exact_text(value)) %}
    {% endfor %}
    {% set words = " of the client {id}," if keys else " of the client {id}" %}
    {% set client = outstage.say(words, id=outstage.shortened("x__client_id")) %}
    case when x__client_id <> '' then {{ client }} else '' end
    {% if keys %}
        || ' with the key ['
        || translate({{ keys | join(" || ', ' || ") }}, {{ outstage.literals([']"\\', ")'/"]) }})
        || ']'
    {% endif %}
{% endmacro %}
