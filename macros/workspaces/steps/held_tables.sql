{#
    Each table that Outstage made, against what the registry now says of its workspace. `segments` names those that are
    `schemaless`, by load_as: none, and those that are `summarised`.
    A tainted table is refilled from its object's current snapshot. If it cannot be, it is emptied.
#}
{% macro held_tables(workspace_tables, workspaces, descendants, objects, catalog, home_schema, segments) %}
    {% set has_left = "(workspaces.is_retired or " ~ outstage.is_in("workspaces.segment", segments.schemaless) ~ ")" %}
    {% set is_summary = outstage.matching({"held.snapshot_name": outstage.summary_view().source}) %}
    {% set is_tainted = "coalesce(held.is_tainted, false)" %}
    {% set has_new_owner = (
        "(held.segment <> workspaces.segment or (held.client_id is distinct from workspaces.client_id))"
    ) %}
    {% set has_old_reader %}
        (
            (held.reader_role is not null and (held.reader_role is distinct from workspaces.reader_role))
            or (held.snowflake_share is not null and (held.snowflake_share is distinct from workspaces.snowflake_share))
        )
    {% endset %}
    {# A refill may bring a new descendant's rows, which a reader that is still to be revoked must not get. #}
    {% set can_refill %}
        (
            held.fingerprint is not null
            and existing.kind is not null
            and current_snapshots.identifier is not null
            and not ({{ has_old_reader }} and lists.descendant_ids is not null)
        )
    {% endset %}
    {% set is_half_frozen %}
        held.load_as = 'view' and held.is_pending and held.fingerprint is not null and snapshots.identifier is not null
    {% endset %}
    select
        held.segment as held_segment,
        held.schema_name,
        held.table_name,
        held.identifier,
        held.reader_role as held_role,
        held.snowflake_share as held_share,
        held.snapshot_name,
        snapshots.identifier is not null and not {{ is_tainted }} as has_snapshot,
        objects.snapshot_name as current_snapshot,
        {{ is_tainted }} as is_tainted,
        existing.kind as existing_kind,
        coalesce(existing.is_transient, false) as is_transient,
        workspaces.segment,
        workspaces.workspace_id,
        workspaces.client_id,
        {{ outstage.owner_of("workspaces") }} as owner,
        {# A table that was emptied and not yet loaded again has no slice. #}
        case
            when held.fingerprint is null
            then null
            when {{ is_summary }}
            then {{ outstage.owner_of("held") }}
            else {{ outstage.slice_of("held", "objects") }}
        end as slice_id,
        case
            when held.fingerprint is not null and objects.has_client_id then lists.descendant_ids
        end as descendant_ids,
        {{ has_left }}
        or case
            when {{ is_summary }}
            then not {{ outstage.is_in("held.segment", segments.summarised) }}
            else coalesce(objects.is_retired, true)
        end as is_retired,
        not workspaces.is_retired
        and (
            {{ outstage.is_in("workspaces.segment", segments.schemaless) }}
            or ({{ is_summary }} and not {{ outstage.is_in("workspaces.segment", segments.summarised) }})
        ) as is_switched_off,
        held.reader_role is not null
        and ({{ has_left }} or (held.reader_role is distinct from workspaces.reader_role)) as must_revoke,
        held.snowflake_share is not null
        and ({{ has_left }} or (held.snowflake_share is distinct from workspaces.snowflake_share)) as must_unshare,
        {{ has_new_owner }} or ({{ is_tainted }} and not {{ can_refill }}) as must_empty,
        {{ is_tainted }} and {{ can_refill }} and not {{ has_new_owner }} as must_refill,
        held.client_id is distinct from workspaces.client_id as has_new_client,
        {# A view would go on showing the snapshot's new rows. #}
        {{ has_left }} and coalesce(existing.kind = 'view', {{ is_half_frozen }}, false) as must_freeze
    from {{ workspace_tables }} as held
    inner join {{ workspaces }} as workspaces on held.schema_name = workspaces.schema_name
    left join {{ objects }} as objects on {{ outstage.agreeing("held", "objects", ["segment", "table_name"]) }}
    left join {{ catalog }} as existing on {{ outstage.agreeing("held", "existing", ["schema_name", "identifier"]) }}
    left join
        {{ catalog }} as snapshots
        on held.snapshot_name = lower(snapshots.identifier)
        and snapshots.schema_name = {{ outstage.literal(home_schema) }}
    left join
        {{ catalog }} as current_snapshots
        on objects.snapshot_name = lower(current_snapshots.identifier)
        and current_snapshots.schema_name = {{ outstage.literal(home_schema) }}
    left join ({{ outstage.descendant_lists(descendants) }}) as lists on held.schema_name = lists.schema_name
{% endmacro %}
