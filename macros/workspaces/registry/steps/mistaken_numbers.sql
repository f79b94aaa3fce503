{#
    A rule: a registry holds its client IDs as numbers, and the stage has an ID such as 007 that reads as one of them.
    The registry's 7 may once have been that 007, and would get the rows of client 7.
#}
{% macro mistaken_numbers(stage_ids, registry, segment_name) %}
    {% set number = " *[+-]?([0-9]{1,255}[.]?[0-9]{0,255}|[.][0-9]{1,255})([eE][+-]?[0-9]{1,2})? *" %}
    with
        other_spellings as (
            select distinct
                x__client_id,
                case
                    when {{ outstage.matches("digits", number) }} then {{ outstage.typed("trim(digits)", "double") }}
                end as number_read
            from (select x__client_id, replace(x__client_id, '_', '') as digits from {{ stage_ids }} as ids) as spelt
            where not {{ outstage.matches("x__client_id", "0|[1-9][0-9]*") }}
        ),

        numbers as (
            select
                client_id,
                case
                    when {{ outstage.matches("client_id", "[0-9]+") }} then {{ outstage.typed("client_id", "double") }}
                end as registered_number
            from {{ registry }} as registry
            where segment = {{ outstage.literal(segment_name) }} and is_numeric
        )

    select
        {{ outstage.finding(
            "numeric_client_id", outstage.literal(segment_name), number="client_id", id="x__client_id"
        ) }}
    from numbers
    inner join other_spellings on registered_number = number_read
{% endmacro %}
