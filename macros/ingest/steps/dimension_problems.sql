{#
    A rule: a dimension column is no object, repeats a key, or has a fixed key that DataHub would refuse.
    Of a kind, 1,000 at most. Each names one of `rows` that has the fault.
#}
{% macro dimension_problems(sets, rows) %}
    with
        faults as (
            select upper(faulty_column) as column_name, repeated_key, min(set_id) as set_id
            from {{ sets }} as sets
            where faulty_column is not null
            group by 1, 2
            order by 1, 2
            limit 1000
        ),

        fixed_texts as (
            select
                {{ outstage.exact_text(outstage.json_text("fixed_dimensions")) }} as fixed_text, min(set_id) as set_id
            from {{ sets }} as sets
            group by 1
        ),

        fixed_objects as (select set_id, {{ outstage.parsed_json("fixed_text") }} as fixed_dimensions from fixed_texts),

        fixed_entries as ({{ outstage.object_entries("fixed_objects", "fixed_dimensions", ["set_id"]) }}),

        bad_keys as (
            select entry_key, min(set_id) as set_id
            from fixed_entries
            where
                not {{ outstage.is_in("entry_key", outstage.fixed_keys()) }}
                or (entry_key = 'is_marketplace' and {{ outstage.exact_text("entry_value") }} not in ('true', 'false'))
            group by 1
            order by 1
            limit 1000
        ),

        distances as (
            select set_id, entry_key, left(entry_key, 80) as given_key, fixed_key
            from bad_keys
            cross join {{ outstage.given_values("fixed_key", outstage.fixed_keys()) }} as fixed_keys
        ),

        nearest_keys as (
            {{ outstage.first_rows(
                "distances", "entry_key", outstage.edit_distance("given_key", "fixed_key") ~ ", fixed_key"
            ) }}
        ),

        problems as (
            select set_id, column_name, repeated_key, null as given_key, null as entry_key, null as fixed_key
            from faults
            union all
            select set_id, 'FIXED_DIMENSIONS', null, given_key, entry_key, fixed_key
            from nearest_keys
        ),

        examples as (
            select row_position, min(own_id) as own_id, {{ outstage.rfc3339("min(event_time)") }} as time_text
            from {{ rows }} as view_rows
            where row_position in (select set_id from problems)
            group by row_position
        ),

        named as (select * from problems left join examples on problems.set_id = examples.row_position)

        {% set example = {"id": "own_id", "time": "case when own_id is null then time_text end"} %}
    select {{ outstage.finding("not_an_object", "column_name", **example) }}
    from named
    where repeated_key is null and given_key is null

    union all

    select {{ outstage.finding("repeated_key", "column_name", key="repeated_key", **example) }}
    from named
    where repeated_key is not null

    union all

    select {{ outstage.finding("not_true_or_false", "column_name", **example) }}
    from named
    where given_key = 'is_marketplace'

    union all

    select
        {{ outstage.finding(
            "unknown_fixed_key",
            "column_name",
            key="entry_key",
            nearest="case when " ~ outstage.is_near("given_key", "fixed_key") ~ " then fixed_key end",
            **example
        ) }}
    from named
    where given_key <> 'is_marketplace'
{% endmacro %}
