{# Each table that Outstage made, against what the registry now says of its workspace. #}
{% macro held_tables(workspace_tables, workspaces, objects, catalog, home_schema) %}
    select
        held.segment as held_segment,
        held.schema_name,
        held.table_name,
        held.identifier,
        held.reader_role as held_role,
        held.snapshot_name,
        snapshots.identifier is not null as has_snapshot,
        existing.kind as existing_kind,
        workspaces.segment,
        workspaces.client_id,
        {# A table that was emptied and not yet loaded again has no slice. #}
        case when held.fingerprint is not null then {{ outstage.slice_of("held", "objects") }} end as slice_id,
        workspaces.is_retired or coalesce(objects.is_retired, true) as is_retired,
        held.reader_role is not null
        and (workspaces.is_retired or (held.reader_role is distinct from workspaces.reader_role)) as must_revoke,
        held.segment <> workspaces.segment or (held.client_id is distinct from workspaces.client_id) as must_empty,
        held.client_id is distinct from workspaces.client_id as has_new_client,
        {# A view would go on showing the snapshot's new rows. #}
        workspaces.is_retired and coalesce(existing.kind = 'view', false) as must_freeze
    from {{ workspace_tables }} as held
    inner join {{ workspaces }} as workspaces on held.schema_name = workspaces.schema_name
    left join {{ objects }} as objects on {{ outstage.agreeing("held", "objects", ["segment", "table_name"]) }}
    left join {{ catalog }} as existing on {{ outstage.agreeing("held", "existing", ["schema_name", "identifier"]) }}
    left join
        {{ catalog }} as snapshots
        on held.snapshot_name = lower(snapshots.identifier)
        and snapshots.schema_name = {{ outstage.literal(home_schema) }}
{% endmacro %}
