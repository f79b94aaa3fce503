{# Lists within each row: several times faster here than unnesting and grouping again. #}
{% macro duckdb__outstage_parsed_dimensions(source, columns) %}
    {% set types = outstage.dimension_columns() %}
    with
        sorted_objects as (
            select
                *
                {% for column in columns %}
                    ,
                    case
                        when raw_{{ column }} = 'null'
                        then '{}'
                        {#- dbt 2 brings DuckDB 1.5, which lacks this function. #}
                        {% if not outstage.is_dbt_2() %}
                            when
                                regexp_full_match(
                                    raw_{{ column }}, '{{ outstage.duckdb_plain_object_pattern(column) }}'
                                )
                            then json_normalize(raw_{{ column }})
                        {% endif %}
                        when try(json_type(raw_{{ column }})) = 'NULL'
                        then '{}'
                        when try(json_type(raw_{{ column }})) = 'OBJECT'
                        then {{ outstage.duckdb_object_of_strings(column) }}
                    end as {{ column }}
                {% endfor %}
            from {{ source }}
        ),

        keyed as (
            select
                *
                {% for column in columns %}
                    , case when {{ column }} <> '{}' then json_keys({{ column }}) end as {{ column }}_keys
                {% endfor %}
            from sorted_objects
        )

    select
        set_id,
        {% for column in columns %}
            cast({{ column }} as json) as {{ column }},
            {{ column }} is not null as {{ column }}_is_object,
            {#- The keys are sorted, so a repeated one follows itself. #}
            list_filter(
                list_zip({{ column }}_keys, {{ column }}_keys[2:]),
                lambda neighbours:{{ outstage.exact_text("neighbours[1]") }} = neighbours[2]
            )[1][1] as {{ column }}_repeated_key,
        {% endfor %}
        {#- Entries begin with their type's field, so this order (12:, 13:, 5:f, 5:l) and sorted lists sort them all. #}
        concat(
            {% for column in ["system_labels", "project_labels", "fixed_dimensions", "labels"] if column in columns %}
                case
                    when {{ column }}_keys is not null
                    then
                        list_aggregate(
                            list_sort(
                                list_transform(
                                    list_zip({{ column }}_keys, json_extract_string({{ column }}, '$.*')),
                                    lambda pair:
                                    {{ outstage.exact_text(outstage.id_entry(types[column], "pair[1]", "pair[2]")) }}
                                ),
                                'asc'
                            ),
                            'string_agg',
                            ''
                        )
                end{{ "," if not loop.last }}
            {% endfor %}
        ) as entries_text
    from keyed
{% endmacro %}


{# The usual case, which needs only sorting: valid JSON whose values are all strings without escapes. #}
{% macro duckdb_plain_object_pattern(column) %}
    {% set text = '"[^"\\\\\\x00-\\x1f]*"' %}
    {% set pair = ('"[a-z_]*"' if column == "fixed_dimensions" else text) ~ ": ?" ~ text %}
    {{ return("\\{" ~ pair ~ "(, ?" ~ pair ~ ")*\\}") }}
{% endmacro %}


{# Any other object, sorted, without nulls and with each value as a string. A repeated key stays repeated. #}
{% macro duckdb_object_of_strings(column) %}
    list_transform(
        [{{ outstage.numbers_marked("raw_" ~ column) }}],
        lambda marked:concat(
            '{',
            array_to_string(
                list_transform(
                    list_sort(
                        list_filter(
                            list_zip(
                                list_transform(
                                    json_keys(marked),
                                    lambda name:{{ outstage.exact_text(outstage.dimension_key(column, "name")) }}
                                ),
                                json_extract_string(marked, '$.*')
                            ),
                            lambda pair:pair[2] is not null
                        ),
                        'asc'
                    ),
                    lambda pair:concat(to_json(pair[1]), ':', to_json({{ outstage.numbers_unmarked("pair[2]") }}))
                ),
                ','
            ),
            '}'
        )
    )[1]
{% endmacro %}
