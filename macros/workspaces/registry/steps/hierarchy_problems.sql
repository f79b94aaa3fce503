{#
    A rule: a segment's hierarchy is ambiguous, has a cycle, passes a limit or leaves the segment. See
    registry_problems.
#}
{% macro hierarchy_problems(registry, lineage) %}
    {% set limits = outstage.hierarchy_limits() %}
    with
        registry as (select * from {{ registry }} as given_registry),

        workspaces as (
            select
                segment,
                schema_name,
                min(workspace_id) as workspace_id,
                max({{ outstage.byte_length("client_id") }}) as id_bytes
            from registry
            group by 1, 2
        ),

        ancestors as (
            select lineage.*, workspaces.workspace_id
            from {{ lineage }} as lineage
            inner join
                workspaces on lineage.segment = workspaces.segment and lineage.ancestor_schema = workspaces.schema_name
        ),

        in_cycles as (select distinct segment, schema_name from ancestors where schema_name = ancestor_schema),

        names as (select distinct segment, workspace_id as name from registry),

        clients as (
            select segment, client_id as name, min(schema_name) as schema_name, min(workspace_id) as workspace_id
            from registry
            group by 1, 2
        )

    select {{ outstage.finding("hierarchy_cycle", "registry.segment", item="entry", id="workspace_id") }}
    from registry
    inner join in_cycles on {{ outstage.agreeing("registry", "in_cycles", ["segment", "schema_name"]) }}

    union all

    {# The name is one client's exactly, and another workspace's but for its letter case. #}
    select
        {{ outstage.finding(
            "ambiguous_parent", "children.segment", item="entry", id="children.workspace_id", parent="given_parent",
            one="parents.workspace_id", other="clients.workspace_id",
        ) }}
    from registry as children
    inner join clients on children.segment = clients.segment and given_parent = clients.name
    inner join workspaces as parents on children.segment = parents.segment and parent_schema = parents.schema_name
    left join names on children.segment = names.segment and given_parent = names.name
    where names.name is null and clients.schema_name <> parent_schema

    union all

    select {{ outstage.finding("hierarchy_too_deep", "segment", most=limits.ancestors, id="min(workspace_id)") }}
    from ancestors
    where distance > {{ limits.ancestors }} and segment not in (select segment from in_cycles)
    group by segment

    union all

    select
        {{ outstage.finding(
            "hierarchy_too_wide", "segment", most=limits.descendants, bytes=limits.id_bytes, id="parent_id"
        ) }}
    from
        (
            select distinct ancestors.segment, ancestors.workspace_id as parent_id, ancestors.schema_name, id_bytes
            from ancestors
            inner join workspaces on {{ outstage.agreeing("ancestors", "workspaces", ["segment", "schema_name"]) }}
        ) as descendants
    group by segment, parent_id
    having count(*) > {{ limits.descendants }} or sum(id_bytes) > {{ limits.id_bytes }}

    union all

    select {{ outstage.finding("parent_outside_segment", "segment", item="workspace_id") }}
    from registry
    where given_parent is not null and parent_schema is null
{% endmacro %}
