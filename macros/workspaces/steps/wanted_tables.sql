{# Each table that a segment's workspaces should hold, beside the one that they do, and what that calls for. #}
{% macro wanted_tables(
    workspaces, descendants, objects, slices, workspace_tables, catalog, failures, segment, request
) %}
    {% set summary = outstage.summary_view() %}
    with
        chosen as (
            select segment, workspace_id, client_id, schema_name, reader_role, snowflake_share
            from {{ workspaces }} as workspaces
            where
                segment = {{ outstage.literal(segment.name) }} and not is_retired
                {% if request.workspaces %}
                    and {{ outstage.is_in("lower(workspace_id)", request.workspaces) }}
                {% endif %}
        ),

        wanted as (
            select * exclude (is_retired_object), {{ outstage.literal(segment.load_as) }} as load_as
            from ({{ outstage.workspace_slices("chosen", descendants, objects, slices) }}) as offered
            where not is_retired_object
            {% if segment.has_summary_view %}
                union all
                select
                    chosen.*,
                    null as object_name,
                    {{ outstage.literals([summary.table_name, summary.identifier, summary.source]) }},
                    'summary' as shape_hash,
                    {{ outstage.owner_of("chosen") }} as slice_id,
                    null as descendant_ids,
                    true as has_slices,
                    0 as row_count,
                    0 as byte_count,
                    null as watermark,
                    'summary/0' as fingerprint,
                    'view' as load_as
                from chosen
            {% endif %}
        ),

        {# A share that another workspace has not lost yet would show both. #}
        taken_shares as (
            select chosen.schema_name, min(held.workspace_id) as holder
            from chosen
            inner join {{ workspace_tables }} as held on chosen.snowflake_share = held.snowflake_share
            where chosen.schema_name <> held.schema_name
            group by chosen.schema_name
        ),

        failed as (
            select schema_name, table_name, min(message) as message
            from {{ failures }} as failures
            group by schema_name, table_name
        ),

        compared as (
            select
                wanted.*,
                held.fingerprint as held_fingerprint,
                held.snapshot_name as held_snapshot,
                held.schema_name is not null as is_held,
                coalesce(held.is_pending, true) as is_pending,
                coalesce(held.is_granted and existing.kind = wanted.load_as, false)
                and (held.reader_role is not distinct from wanted.reader_role)
                and (held.snowflake_share is not distinct from wanted.snowflake_share) as is_granted,
                existing.kind as existing_kind,
                coalesce(
                    failed_objects.message,
                    failed_workspaces.message,
                    case
                        when not wanted.has_slices
                        then
                            {{ outstage.say(
                                "The workspace has no client ID, and {wanted.object_name} has x__client_id."
                                ~ " Give it a client_id in the registry."
                            ) }}
                        when wanted.load_as = 'none'
                        then null
                        when taken_shares.holder is not null
                        then
                            {{ outstage.say(
                                "The share {wanted.snowflake_share} is still granted the workspace"
                                ~ " {taken_shares.holder}. Run that workspace's segment, which revokes it, then this"
                                ~ " one."
                            ) }}
                        when existing.kind is not null and held.schema_name is null
                        then
                            {{ outstage.say(
                                "{wanted.schema_name}.{wanted.identifier} exists and Outstage did not create it."
                                ~ " Drop or rename it."
                            ) }}
                    end
                ) as failure
            from wanted
            left join
                {{ workspace_tables }} as held
                on {{ outstage.agreeing("wanted", "held", ["schema_name", "table_name"]) }}
            left join
                {{ catalog }} as existing
                on {{ outstage.agreeing("wanted", "existing", ["schema_name", "identifier"]) }}
            left join
                failed as failed_objects
                on wanted.table_name = failed_objects.table_name
                and failed_objects.schema_name is null
            left join
                failed as failed_workspaces
                on wanted.schema_name = failed_workspaces.schema_name
                and failed_workspaces.table_name is null
            left join taken_shares on wanted.schema_name = taken_shares.schema_name
        )

    select
        *,
        load_as <> 'none' and (fingerprint is distinct from held_fingerprint) as is_changed,
        load_as <> 'none'
        and failure is null
        and (
            {{ outstage.literal(request.is_full) }}
            or is_pending
            or held_fingerprint is null
            or (existing_kind is distinct from load_as)
            or (load_as = 'table' and fingerprint <> held_fingerprint)
            or (load_as = 'view' and snapshot_name <> held_snapshot)
        ) as must_publish,
        load_as <> 'none'
        and failure is null
        and coalesce(reader_role, snowflake_share) is not null
        and ({{ outstage.literal(request.is_full) }} or not is_granted) as must_grant
    from compared
{% endmacro %}
