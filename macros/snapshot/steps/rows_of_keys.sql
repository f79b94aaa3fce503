{# Every client's rows with a key that `keyed_rows` has. Faulty rows always count. #}
{% macro rows_of_keys(rows, keyed_rows, layout) %}
    with
        keys as (
            select
                true as x__is_listed
                {%- for expression in outstage.key_of(layout, "keyed", across_clients=true) %}
                    , {{ expression }} as x__key_{{ loop.index }}
                {% endfor %}
            from {{ keyed_rows }} as keyed
        )

    select candidates.*
    from {{ rows }} as candidates
    left join
        (select distinct * from keys) as listed
        on {% for expression in outstage.key_of(layout, "candidates", across_clients=true) %}
            {{ "and" if not loop.first }} {{ expression }} = x__key_{{ loop.index }}
        {% endfor %}
    where x__is_listed or {{ outstage.is_faulty(layout) }}
{% endmacro %}
