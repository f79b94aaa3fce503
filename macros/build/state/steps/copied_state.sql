{#
    A rule: the state in `place` is a copy, which must not act on the original's workspaces.
    originals  the place that its stamp names, if state is still there
#}
{% macro copied_state(tables, catalog, workspaces, originals, place) %}
    with
        views as (
            select min(tables.identifier) as identifier
            from {{ tables }} as tables
            inner join
                {{ catalog }} as existing
                on {{ outstage.agreeing("tables", "existing", ["schema_name", "identifier"]) }}
            where existing.kind = 'view'
            having count(*) > 0
        ),

        {# A retired workspace may date from an earlier naming, so it counts only if none is live. #}
        telling_workspaces as (
            select * from {{ workspaces }} as workspaces qualify rank() over (order by is_retired) = 1
        ),

        signs as (
            select
                1 as precedence,
                'cloned_as_views' as code,
                {{ outstage.say("{identifier} is a view, as dbt clone makes it") }} as sign
            from views
            union all
            select 2, 'copied_state', {{ outstage.say("the original is in {place}") }}
            from {{ originals }} as originals
            union all
            select
                3,
                'copied_state',
                {{ outstage.say(
                    "it has the workspace {schema_name}, which this target would name {target_schema_name}"
                ) }}
            from telling_workspaces
            where schema_name <> target_schema_name
        )

    select
        code,
        {{ outstage.literal(place) }} as subject,
        {{ outstage.say(
            "The state in {place} is a clone or copy: {sign}. Nothing was changed.", place=outstage.literal(place)
        ) }}
        || ' To give it workspaces of its own: dbt run-operation outstage.detach_state'
        || case
            when code = 'copied_state'
            then ' . If it is the original, moved or renamed on purpose: dbt run-operation outstage.adopt_state'
            else ''
        end as message
    from signs
    qualify row_number() over (order by precedence, sign) = 1
{% endmacro %}
