{#
    A rule: a dimension column is no object, repeats a key, or has a fixed key that DataHub would refuse.
    Of a kind, 1,000 at most.
#}
{% macro dimension_problems(sets) %}
    with
        faults as (
            select distinct upper(faulty_column) as column_name, repeated_key
            from {{ sets }} as sets
            where faulty_column is not null
            order by 1, 2
            limit 1000
        ),

        fixed_texts as (
            select distinct {{ outstage.exact_text(outstage.json_text("fixed_dimensions")) }} as fixed_text
            from {{ sets }} as sets
        ),

        fixed_objects as (select {{ outstage.parsed_json("fixed_text") }} as fixed_dimensions from fixed_texts),

        fixed_entries as ({{ outstage.object_entries("fixed_objects", "fixed_dimensions") }}),

        bad_keys as (
            select distinct entry_key
            from fixed_entries
            where
                not {{ outstage.is_in("entry_key", outstage.fixed_keys()) }}
                or (entry_key = 'is_marketplace' and {{ outstage.exact_text("entry_value") }} not in ('true', 'false'))
            order by 1
            limit 1000
        ),

        nearest_keys as (
            select {{ outstage.shortened("entry_key", 80) }} as given_key, fixed_key
            from bad_keys
            cross join {{ outstage.given_values("fixed_key", outstage.fixed_keys()) }} as fixed_keys
            qualify
                row_number() over (
                    partition by entry_key
                    order by {{ outstage.edit_distance("left(entry_key, 80)", "fixed_key") }}, fixed_key
                )
                = 1
        )

    select
        'not_an_object' as code,
        column_name as subject,
        {{ outstage.say(
            "{column_name} holds a value that is not a JSON object with distinct keys."
            ~ " Make it one, or null, in the view."
        ) }} as message
    from faults
    where repeated_key is null

    union all

    select
        'repeated_key',
        column_name,
        {{ outstage.say(
            "{column_name} repeats the key '{key}'. Give each key once.", key=outstage.shortened("repeated_key", 80)
        ) }}
    from faults
    where repeated_key is not null

    union all

    select
        'not_true_or_false',
        'FIXED_DIMENSIONS',
        'FIXED_DIMENSIONS has an is_marketplace that is not true or false. Map it to a boolean in the view.'
    from nearest_keys
    where given_key = 'is_marketplace'

    union all

    select
        'unknown_fixed_key',
        'FIXED_DIMENSIONS',
        {{ outstage.say("FIXED_DIMENSIONS has the unknown key '{given_key}'") }} || case
            when {{ outstage.is_near("given_key", "fixed_key") }}
            then {{ outstage.say(" (the nearest is '{fixed_key}')") }}
            else ''
        end
        || '. Rename it, or move it to LABELS.'
    from nearest_keys
    where given_key <> 'is_marketplace'
{% endmacro %}
