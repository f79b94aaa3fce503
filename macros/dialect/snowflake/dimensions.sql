{% macro snowflake__outstage_parsed_dimensions(source, columns) %}
    {% set types = outstage.dimension_columns() %}
    with
        marked as (
            select
                set_id
                {% for column in columns %}
                    ,
                    case
                        when typeof(try_parse_json(raw_{{ column }})) = 'OBJECT'
                        then try_parse_json({{ outstage.numbers_marked("raw_" ~ column) }})
                    end as {{ column }}
                {% endfor %}
            from {{ source }}
        ),

        {% for column in columns %}
            {{ column }}_flattened as (
                select
                    marked.set_id, cast(entry.key as varchar) as entry_key, cast(entry.value as varchar) as entry_value
                from marked, lateral flatten(input => marked.{{ column }}) as entry
                where not is_null_value(entry.value)
            ),

            {#- Grouped by key, because OBJECT_AGG raises an error on a repeated one. #}
            {{ column }}_entries as (
                select
                    set_id,
                    {{ outstage.dimension_key(column, outstage.numbers_unmarked("entry_key")) }} as dimension_key,
                    min({{ outstage.numbers_unmarked("entry_value") }}) as dimension_value,
                    count(*) as mentions
                from {{ column }}_flattened
                group by 1, 2
            ),

            {{ column }}_objects as (
                select
                    set_id,
                    object_agg(dimension_key, to_variant(dimension_value)) as dimensions,
                    min(case when mentions > 1 then dimension_key end) as repeated_key
                from {{ column }}_entries
                group by set_id
            ),
        {% endfor %}

        entries as (
            {% for column in columns %}
                select set_id, {{ outstage.id_entry(types[column], "dimension_key", "dimension_value") }} as entry_text
                from {{ column }}_entries {{ "union all" if not loop.last }}
            {% endfor %}
        ),

        sorted_entries as (
            select set_id, {{ outstage.joined_text("entry_text", "", "entry_text") }} as entries_text
            from entries
            group by set_id
        )

    select
        texts.set_id,
        {% for column in columns %}
            marked.{{ column }} is not null
            or coalesce(typeof(try_parse_json(texts.raw_{{ column }})) = 'NULL_VALUE', false) as {{ column }}_is_object,
            {{ column }}_objects.repeated_key as {{ column }}_repeated_key,
            coalesce({{ column }}_objects.dimensions, cast(parse_json('{}') as object)) as {{ column }},
        {% endfor %}
        coalesce(sorted_entries.entries_text, '') as entries_text
    from {{ source }} as texts
    inner join marked on texts.set_id = marked.set_id
    left join sorted_entries on texts.set_id = sorted_entries.set_id
    {% for column in columns %}
        left join {{ column }}_objects on texts.set_id = {{ column }}_objects.set_id
    {% endfor %}
{% endmacro %}
