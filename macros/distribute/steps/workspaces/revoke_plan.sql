{# A plan: each old reader loses its tables, and once for each workspace the schema. #}
{% macro revoke_plan(held_tables) %}
    select 'revoke_usage' as action, *
    from {{ held_tables }} as held_tables
    where must_revoke
    qualify row_number() over (partition by schema_name, held_role order by table_name) = 1
    union all
    select 'revoke', *
    from {{ held_tables }} as held_tables
    where must_revoke
{% endmacro %}
