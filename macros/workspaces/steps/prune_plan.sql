{# A plan: retired tables lose their readers, and are dropped. #}
{% macro prune_plan(retired_tables) %}
    select *
    from ({{ outstage.revoke_plan(retired_tables) }}) as revokes
    union all
    select 'drop', *
    from {{ retired_tables }} as retired_tables
    where existing_kind is not null
{% endmacro %}
