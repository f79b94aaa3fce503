{# A plan: each tainted table loses what it may no longer hold. #}
{% macro refill_plan(held_tables) %}
    select case when must_refill then 'refill' else 'empty' end as action, *
    from {{ held_tables }} as held_tables
    where is_tainted
{% endmacro %}
