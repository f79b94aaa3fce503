{# A rule: a segment's hierarchy has a cycle, passes a limit or leaves the segment. The subject is the segment. #}
{% macro hierarchy_problems(registry, lineage) %}
    {% set limits = outstage.hierarchy_limits() %}
    with
        ancestors as (
            select lineage.*, registry.workspace_id
            from {{ lineage }} as lineage
            inner join
                {{ registry }} as registry
                on lineage.segment = registry.segment
                and lineage.ancestor_schema = registry.schema_name
        ),

        in_cycles as (select distinct segment, workspace_id from ancestors where schema_name = ancestor_schema)

    select {{ outstage.finding("hierarchy_cycle", "segment", item="workspace_id") }}
    from in_cycles

    union all

    select {{ outstage.finding("hierarchy_too_deep", "segment", most=limits.ancestors, id="min(workspace_id)") }}
    from ancestors
    where distance > {{ limits.ancestors }} and segment not in (select segment from in_cycles)
    group by segment

    union all

    select {{ outstage.finding("hierarchy_too_wide", "segment", most=limits.descendants, id="workspace_id") }}
    from ancestors
    group by segment, workspace_id
    having count(distinct schema_name) > {{ limits.descendants }}

    union all

    select {{ outstage.finding("parent_outside_segment", "segment", item="workspace_id") }}
    from {{ registry }} as registry
    where given_parent is not null and parent_schema is null
{% endmacro %}
