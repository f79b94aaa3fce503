{# The rows of `source` that `known` lacks in these fields, counting copies: three equal rows against two leave one. #}
{% macro surplus_rows(source, known, fields, by_time) %}
    {% set identity = ["x__client_id", "x__deleted", "x__values"] + (["x__timestamp"] if by_time else []) %}
    with
        source_rows as (
            select *, row_number() over (partition by {{ identity | join(", ") }} order by x__timestamp) as x__copy
            from (select *, {{ outstage.row_hash(fields) }} as x__values from {{ source }} as unhashed) as hashed
        ),

        known_copies as (
            select {{ identity | join(", ") }}, count(*) as x__copies
            from (select *, {{ outstage.row_hash(fields) }} as x__values from {{ known }} as unhashed) as hashed
            group by {{ identity | join(", ") }}
        )

    select source_rows.*
    from source_rows
    left join known_copies on {{ outstage.agreeing("source_rows", "known_copies", identity) }}
    where x__copy > coalesce(x__copies, 0)
{% endmacro %}
