{#
    The dimensions_hash of stored events, as dimension_sets gave it for their rows. `objects` has the four dimension
    columns, and `keys`, which tell its rows apart.
#}
{% macro dimension_hashes(objects, keys) %}
    with
        hashed_objects as (select * from {{ objects }} as objects),

        entries as (
            {% for column, type in outstage.dimension_columns().items() %}
                select
                    {{ keys | join(", ") }},
                    {{ outstage.exact_text(outstage.id_entry(type, "entry_key", "entry_value")) }} as entry_text
                from ({{ outstage.object_entries("hashed_objects", column, keys) }}) as {{ column }}_entries
                union all
            {% endfor %}
            {# An event with no dimensions has a hash too. #}
            select {{ keys | join(", ") }}, ''
            from hashed_objects
        )

    select
        {{ keys | join(", ") }},
        {{ outstage.sha256(outstage.joined_text("entry_text", "", "entry_text asc")) }} as dimensions_hash
    from (select distinct * from entries) as distinct_entries
    group by {{ keys | join(", ") }}
{% endmacro %}
