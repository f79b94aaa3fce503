{# A rule: a segment's hierarchy has a cycle or passes a limit. The subject is the segment. #}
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

        in_cycles as (
            select distinct segment as topic, workspace_id as item from ancestors where schema_name = ancestor_schema
        )

    select
        'hierarchy_cycle' as code,
        topic as subject,
        {{ outstage.say(
            "parent_workspace_id makes a cycle of {first_few}. Clear the parent of the one that is on top."
        ) }} as message
    from ({{ outstage.first_few("in_cycles") }}) as cycles

    union all

    select
        'hierarchy_too_deep',
        segment,
        {{ outstage.say(
            "more than {limit} levels lie below {top}, or they form a cycle. Flatten the hierarchy.",
            limit=outstage.literal(limits.ancestors),
            top="min(workspace_id)",
        ) }}
    from ancestors
    where distance > {{ limits.ancestors }} and segment not in (select topic from in_cycles)
    group by segment

    union all

    select
        'hierarchy_too_wide',
        segment,
        {{ outstage.say(
            "{workspace_id} has more than {limit} descendants. Split it into several parents.",
            limit=outstage.literal("{:,}".format(limits.descendants)),
        ) }}
    from ancestors
    group by segment, workspace_id
    having count(distinct schema_name) > {{ limits.descendants }}
{% endmacro %}
