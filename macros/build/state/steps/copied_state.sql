{#
    A rule: the state in `place` is a copy, which must not act on the original's workspaces.
    originals  the place that its stamp names, if state is still there
#}
{% macro copied_state(tables, catalog, workspaces, originals, place) %}
    {% set subject = outstage.literal(place) %}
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
        misnamed as (
            select schema_name, target_schema_name
            from {{ workspaces }} as workspaces
            where
                schema_name <> target_schema_name
                and (
                    not is_retired or not exists (select 1 from {{ workspaces }} as others where not others.is_retired)
                )
            order by schema_name
            limit 1
        ),

        findings as (
            select 1 as precedence, {{ outstage.finding("cloned_as_views", subject, view="identifier") }}
            from views
            union all
            select 2, {{ outstage.finding("copied_state", subject, original="place") }}
            from {{ originals }} as originals
            union all
            select
                3,
                {{ outstage.finding(
                    "copied_state", subject, schema="schema_name", target_schema="target_schema_name"
                ) }}
            from misnamed
        )

    select code, subject, client_id, item, facts
    from findings
    order by precedence
    limit 1
{% endmacro %}
