{# For the audit: each live workspace's table of one object, and the fingerprint of the rows that it may see. #}
{% macro expected_tables(workspaces, objects, catalog, snapshot, object, fields) %}
    with
        wanted as (
            select
                workspaces.workspace_id,
                workspaces.schema_name,
                objects.table_name,
                objects.identifier,
                {{ outstage.slice_of("workspaces", "objects") }} as x__slice
            from {{ workspaces }} as workspaces
            inner join {{ objects }} as objects on workspaces.segment = objects.segment
            where
                {{ outstage.matching({"objects.segment": object.segment, "objects.table_name": object.table_name}) }}
                and not workspaces.is_retired
        ),

        slices as (
            select x__slice, {{ outstage.fingerprint(fields, "true") }} as x__fingerprint
            from (select distinct x__slice from wanted) as wanted_slices
            inner join {{ snapshot }} as snapshot_rows on {{ outstage.is_visible("x__slice") }}
            group by x__slice
        )

    select
        wanted.workspace_id,
        wanted.schema_name,
        wanted.table_name,
        existing.identifier,
        slices.x__fingerprint as fingerprint
    from wanted
    left join slices on wanted.x__slice = slices.x__slice
    left join {{ catalog }} as existing on {{ outstage.agreeing("wanted", "existing", ["schema_name", "identifier"]) }}
{% endmacro %}
