{# The rows of `source` that `known` lacks, counting copies: three equal rows against two leave one. #}
{% macro surplus_rows(source, known, fields, by_time) %}
    {% set identity = ["x__client_id", "x__deleted", "x__hash"] + (["x__timestamp"] if by_time else []) %}
    with
        source_rows as (select *, {{ outstage.row_hash(fields) }} as x__hash from {{ source }} as unhashed),

        known_rows as (select *, {{ outstage.row_hash(fields) }} as x__hash from {{ known }} as unhashed),

        copies as (
            select {{ identity | join(", ") }}, count(*) as x__copies
            from known_rows
            group by {{ identity | join(", ") }}
        )

    select source_rows.* exclude (x__hash)
    from source_rows
    left join copies on {{ outstage.agreeing("source_rows", "copies", identity) }}
    qualify
        row_number() over (
            partition by source_rows.{{ identity | join(", source_rows.") }} order by source_rows.x__timestamp
        )
        > coalesce(copies.x__copies, 0)
{% endmacro %}
