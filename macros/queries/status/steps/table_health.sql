{#
    What each of these workspaces' tables holds, and why its last load failed. `listed_tables` are those of workspaces
    that have only files. A manifest or a workspace's summary has a row only if it fails.
#}
{% macro table_health(workspaces, workspace_tables, listed_tables, objects, failing_tables) %}
    {% set key = ["segment", "schema_name", "table_name"] %}
    {% set facts = ["row_count", "changed_at", "loaded_at", "watermark"] %}
    {% set columns = (key + facts) | join(", ") %}
    with
        places as (
            select {{ columns }}
            from {{ workspace_tables }} as stored
            union all
            select {{ columns }}
            from {{ listed_tables }} as listed
        ),

        holdings as (
            select places.*, objects.is_retired
            from places
            inner join
                {{ objects }} as objects on {{ outstage.agreeing("places", "objects", ["segment", "table_name"]) }}
        ),

        failing as (select * from {{ failing_tables }} as failing_tables),

        known as (
            select {{ key | join(", ") }}
            from holdings
            union
            select {{ key | join(", ") }}
            from failing
        )

    select
        known.schema_name,
        known.table_name,
        coalesce(holdings.is_retired, false) as is_retired,
        {% for fact in facts %} holdings.{{ fact }}, {% endfor %}
        failing.message as failure,
        coalesce(failing.is_held, false) as is_held
    from known
    inner join
        {{ workspaces }} as workspaces on {{ outstage.agreeing("known", "workspaces", ["segment", "schema_name"]) }}
    left join holdings on {{ outstage.agreeing("known", "holdings", key) }}
    left join failing on {{ outstage.agreeing("known", "failing", key) }}
{% endmacro %}
