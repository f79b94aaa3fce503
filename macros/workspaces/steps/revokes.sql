{# Actions: each old role or share loses its tables, and once for each workspace the schema. #}
{% macro revokes(tables) %}
    {% for action, reader in [["revoke", "former_role"], ["unshare", "former_share"]] %}
        select '{{ action }}_usage' as action, due.*
        from {{ tables }} as due
        inner join
            (
                select schema_name, min(table_name) as table_name
                from {{ tables }} as due
                where must_{{ action }}
                group by schema_name, {{ reader }}
            ) as firsts
            on {{ outstage.agreeing("due", "firsts", ["schema_name", "table_name"]) }}
        union all
        select '{{ action }}', *
        from {{ tables }} as due
        where must_{{ action }} {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
