{# A plan: each old role or share loses its tables, and once for each workspace the schema. #}
{% macro revoke_plan(held_tables) %}
    {% for action, reader in [["revoke", "held_role"], ["unshare", "held_share"]] %}
        select '{{ action }}_usage' as action, *
        from {{ held_tables }} as held_tables
        where must_{{ action }}
        qualify row_number() over (partition by schema_name, {{ reader }} order by table_name) = 1
        union all
        select '{{ action }}', *
        from {{ held_tables }} as held_tables
        where must_{{ action }} {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
