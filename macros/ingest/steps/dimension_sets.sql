{#
    Each set of dimension texts as objects of strings, with its hash and the first column that cannot be read. Given the
    `columns` that the view has, it parses no others: on a small window, planning is most of the cost.
#}
{% macro dimension_sets(texts, columns=none) %}
    {% set parsed = outstage.dimension_columns() | list if columns is none else columns or ["labels"] %}
    with
        {# A blank text is no dimensions. The first comparison spares nearly every text the trim. #}
        distinct_texts as (
            select
                set_id
                {% for column in parsed %}
                    ,
                    case
                        when raw_{{ column }} < '#' and trim(raw_{{ column }}) in ('', '""')
                        then 'null'
                        else raw_{{ column }}
                    end as raw_{{ column }}
                {% endfor %}
            from {{ texts }} as dimension_texts
        ),

        parsed as ({{ outstage.parsed_dimensions("distinct_texts", parsed) }})

    select
        set_id,
        {% for column in outstage.dimension_columns() %}
            {% if column not in parsed %} {{ outstage.typed(outstage.parsed_json("'{}'"), "object") }} as {% endif %}
            {{ column }},
        {% endfor %}
        {{ outstage.sha256("entries_text") }} as dimensions_hash,
        {{ outstage.byte_length("entries_text") }} as byte_count,
        case
            {% for column in parsed %}
                when not {{ column }}_is_object or {{ column }}_repeated_key is not null then '{{ column }}'
            {% endfor %}
        end as faulty_column,
        case
            {% for column in parsed %}
                when not {{ column }}_is_object or {{ column }}_repeated_key is not null then {{ column }}_repeated_key
            {% endfor %}
        end as repeated_key
    from parsed
{% endmacro %}
