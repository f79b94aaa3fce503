{# json, unlike jsonb, keeps a number's digits and a repeated key. #}
{% macro postgres__outstage_parsed_dimensions(source, columns) %}
    {% set types = outstage.dimension_columns() %}
    with
        checked as materialized(
            select
                *
                {% for column in columns %}
                    , {{ outstage.postgres_is_object("raw_" ~ column) }} as has_{{ column }}
                {% endfor %}
            from {{ source }}
        )

    select
        set_id,
        {% for column in columns %}
            coalesce({{ column }}.dimensions, '{}') as {{ column }},
            has_{{ column }}
            or btrim(raw_{{ column }}, {{ outstage.literal(" \t\r\n") }}) = 'null' as {{ column }}_is_object,
            {{ column }}.repeated_key as {{ column }}_repeated_key,
        {% endfor %}
        {#- Entries begin with their type's field, so this order (12:, 13:, 5:f, 5:l) sorts them all. #}
        concat(
            {% for column in ["system_labels", "project_labels", "fixed_dimensions", "labels"] if column in columns %}
                {{ column }}.entries{{ "," if not loop.last }}
            {% endfor %}
        ) as entries_text
    from checked
    {% for column in columns %}
            {% set entry = outstage.exact_text(outstage.id_entry(types[column], "entry_key", "entry_value")) %}
        cross join
            lateral(
                select
                    jsonb_object_agg(entry_key, entry_value) as dimensions,
                    string_agg({{ entry }}, '' order by {{ entry }}) as entries,
                    min(entry_key) filter (where mentions > 1) as repeated_key
                from
                    (
                        select
                            {{ outstage.dimension_key(column, outstage.exact_text("key")) }} as entry_key,
                            min({{ outstage.postgres_value_text("value") }}) as entry_value,
                            count(*) as mentions
                        from json_each(cast(case when has_{{ column }} then raw_{{ column }} end as json))
                        where json_typeof(value) <> 'null'
                        group by 1
                    ) as entries
            ) as {{ column }}
    {% endfor %}
{% endmacro %}

{# A string's own text. Any other value is its JSON, without spaces or needless escapes. #}
{% macro postgres_value_text(value) %}
    case
        when json_typeof({{ value }}) not in ('object', 'array')
        then json_extract_path_text({{ value }}, variadic '{}')
        else
            (
                select
                    string_agg(
                        case
                            when left(token[1], 1) = '"'
                            then
                                {{ outstage.json_string(
                                    "json_extract_path_text(cast(token[1] as json), variadic '{}')"
                                ) }}
                            else token[1]
                        end,
                        ''
                        order by place
                    )
                from
                    regexp_matches(
                        cast({{ value }} as text), {{ outstage.literal('"(?:[^"\\\\]|\\\\.)*"|[^"\\s]+') }}, 'g'
                    )
                with ordinality as tokens(token, place)
            )
    end
{% endmacro %}

{#
    PostgreSQL 15 tells valid JSON only by raising an error. One pattern knows a flat object. In any other text, strings
    and scalars become one mark each, and the innermost brackets collapse to a mark until only one is left. Text cannot
    hold \u0000 or half of a surrogate pair.
#}
{% macro postgres_is_object(text) %}
    {% set hex = "[0-9a-fA-F]" %}
    {% set escape = "\\\\u(?:(?!0000|[dD][89a-fA-F])H{4}|[dD][89abAB]HH\\\\u[dD][c-fC-F]HH)".replace("H", hex) %}
    {% set string = '"(?:[^"\\\\\\u0001-\\u001f]|\\\\["\\\\/bfnrt]|' ~ escape ~ ')*"' %}
    {% set scalar = "-?(?:0|[1-9][0-9]*)(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false|null" %}
    {% set pair = string ~ ": ?(?:" ~ string ~ "|" ~ scalar ~ ")" %}
    {% set innermost = (
        "\\[(?:[SV](?:,[SV])*)?\\]|[{](?:S:[SV](?:,S:[SV])*)?[}]".replace("S", "\\u0001").replace("V", "\\u0002")
    ) %}
    {% set marked = outstage.replace_matches(outstage.replace_matches(text, string, "\u0001"), scalar, "\u0002") %}
    case
        when {{ outstage.matches(text, "[{]" ~ pair ~ "(?:, ?" ~ pair ~ ")*[}]") }}
        then true
        when {{ outstage.matches(text, "[ \t\r\n]*[{][^\u0001\u0002]*") }}
        then
            (
                with recursive
                    outlines(outline) as (
                        select translate({{ marked }}, {{ outstage.literal(" \t\r\n") }}, '')
                        union
                        select {{ outstage.replace_matches("outline", innermost, "\u0002") }}
                        from outlines
                    )
                select bool_or(outline = chr(2))
                from outlines
            )
        else false
    end
{% endmacro %}
