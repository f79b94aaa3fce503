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

        distances as (
            select entry_key, left(entry_key, 80) as given_key, fixed_key
            from bad_keys
            cross join {{ outstage.given_values("fixed_key", outstage.fixed_keys()) }} as fixed_keys
        ),

        nearest_keys as (
            {{ outstage.first_rows(
                "distances", "entry_key", outstage.edit_distance("given_key", "fixed_key") ~ ", fixed_key"
            ) }}
        )

    select {{ outstage.finding("not_an_object", "column_name") }}
    from faults
    where repeated_key is null

    union all

    select {{ outstage.finding("repeated_key", "column_name", key="repeated_key") }}
    from faults
    where repeated_key is not null

    union all

    select {{ outstage.finding("not_true_or_false", "'FIXED_DIMENSIONS'") }}
    from nearest_keys
    where given_key = 'is_marketplace'

    union all

    select
        {{ outstage.finding(
            "unknown_fixed_key",
            "'FIXED_DIMENSIONS'",
            key="entry_key",
            nearest="case when " ~ outstage.is_near("given_key", "fixed_key") ~ " then fixed_key end",
        ) }}
    from nearest_keys
    where given_key <> 'is_marketplace'
{% endmacro %}
