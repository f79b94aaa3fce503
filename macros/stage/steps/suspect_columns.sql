{# A rule: a column may be a mistyped control column, and a mistyped x__client_id would send every row to everyone. #}
{% macro suspect_columns(stage_columns) %}
    with
        all_columns as (
            select *, {{ outstage.replace_matches("folded_field", "[^a-z0-9]", "") }} as letters
            from {{ stage_columns }} as stage_columns
        ),

        known as (
            select known_name, replace(known_name, '_', '') as known_letters
            from {{ outstage.given_values("known_name", ["x__client_id", "x__timestamp", "x__deleted"]) }} as given
        ),

        {# x_cleint_id has five of x__client_id's eight letter pairs, and three of its own: 2 * 5 / (8 + 8) is 0.63. #}
        letter_pairs as (
            select distinct object_name, name, substr(letters, cast(place as integer), 2) as pair
            from all_columns
            inner join
                {{ outstage.given_rows({"place": "integer"}, range(1, 33) | batch(1) | list) }} as places
                on place < length(letters)
            where left(letters, 1) = 'x' and letters not in (select known_letters from known)
        ),

        lookalikes as (
            select object_name, name, known_name
            from all_columns
            inner join known on letters = known_letters
            union all
            select object_name, name, 'x__client_id'
            from letter_pairs
            group by object_name, name
            having
                2 * count(case when {{ outstage.contains("'xclientid'", "pair") }} then 1 end) >= 0.6 * (count(*) + 8)
        )

    select {{ outstage.finding("unknown_control", "object_name", column="name", nearest="min(known_name)") }}
    from all_columns
    left join known on {{ outstage.is_near("control", "known_name") }}
    where control not in (select known_name from known)
    group by object_name, name

    union all

    select
        {{ outstage.finding(
            "control_lookalike", "lookalikes.object_name", column="lookalikes.name", control="known_name"
        ) }}
    from lookalikes
    left join all_columns as genuine on lookalikes.object_name = genuine.object_name and known_name = genuine.control
    where genuine.object_name is null
{% endmacro %}
