{#
    What a snapshot keeps of keys that have one owner: each client's deletions, and each key's newest live version
    unless its own client has deleted it since. In that case a deletion under the empty client ID keeps the version's
    time, so that a former owner's older row cannot come back.
#}
{% macro owned_versions(versions, layout) %}
    {% set columns = outstage.row_columns(layout) %}
    {% set key = outstage.key_of(layout, "candidates", across_clients=true) | join(", ") %}
    {% set order = (
        ["x__is_owner desc", "x__nanoseconds desc", "x__is_staged desc"] + outstage.greater_values_first(layout)
    ) %}
    with
        dated as (
            select
                *,
                max(case when not x__deleted or x__client_id = '' then x__timestamp end) over (
                    partition by {{ key }}
                ) as x__owned_since
            from {{ versions }} as candidates
        ),

        newest_of_clients as ({{ outstage.winning_versions("dated", layout) }}),

        claims as (
            select
                {{ columns }},
                x__is_staged,
                x__owned_since,
                not x__deleted and x__timestamp = x__owned_since as x__is_owner
            from newest_of_clients
            where x__owned_since is not null
        ),

        best_claims as ({{ outstage.first_rows("claims", key, order | join(", ") ~ ", x__client_id desc") }})

    select {{ columns }}
    from best_claims
    where x__is_owner
    union all
    select {{ columns }}
    from newest_of_clients
    where x__deleted and x__client_id <> ''
    union all
    select
        {{ outstage.exact_text("''") }},
        x__owned_since,
        0,
        true,
        x__hash
        {% for field in layout.fields %}, {{ field.sql if field in layout.key_fields else "null" }} {% endfor %}
    from best_claims
    where not x__is_owner
{% endmacro %}
