{# A plan: each retired table that is still transient becomes permanent, unless it is about to be replaced. #}
{% macro preserve_plan(held_tables) %}
    select 'preserve' as action, *
    from {{ held_tables }} as held_tables
    where is_retired and is_transient and not must_empty and not is_tainted
{% endmacro %}
