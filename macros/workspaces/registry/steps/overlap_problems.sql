{# A rule: one segment's workspaces would meet another's, or take a reserved schema. The subject is that one segment. #}
{% macro overlap_problems(
    registry, stored_workspaces, stages, reserved_schemas, stage_objects, segment_name, unread_segments
) %}
    {% set segment = outstage.literal(segment_name) %}
    with
        stages as (select * from {{ stages }} as given_stages),

        ours as (select * from {{ registry }} as registry where segment = {{ segment }}),

        {# A segment whose registry cannot be read still owns what it had. #}
        theirs as (
            select segment, workspace_id, client_id, schema_name
            from {{ registry }} as registry
            where segment <> {{ segment }}
            union all
            select segment, workspace_id, client_id, schema_name
            from {{ stored_workspaces }} as stored
            where segment <> {{ segment }} and not is_retired and {{ outstage.is_in("segment", unread_segments) }}
        ),

        common_workspaces as (
            select theirs.segment, theirs.workspace_id
            from theirs
            inner join ours on theirs.schema_name = ours.schema_name
            union
            select theirs.segment, theirs.workspace_id
            from theirs
            inner join ours on lower(theirs.workspace_id) = lower(ours.workspace_id)
        ),

        common_objects as (
            select other.segment, min(objects.object_name) as object_name
            from stages as own
            inner join stages as other on {{ outstage.agreeing("own", "other", ["database_name", "schema_name"]) }}
            inner join {{ stage_objects }} as objects on left(objects.object_name, length(other.prefix)) = other.prefix
            where own.segment = {{ segment }}
            group by other.segment
        ),

        common_clients as (
            select distinct theirs.segment as topic, theirs.client_id as item
            from theirs
            inner join ours on theirs.client_id = ours.client_id
        )

    select
        'reserved_schema' as code,
        segment as subject,
        {{ outstage.say(
            "the schema of {workspace_id} would be {schema_name}, which holds a stage or Outstage's state."
            ~ " Change the workspace_id or generate_schema_name."
            ~ " If this target need not publish, give the segment targets: [prod]."
        ) }} as message
    from ours
    where schema_name in (select schema_name from {{ reserved_schemas }} as reserved)

    union all

    {% if outstage.name_case() == "lower" %}
        {# Format 1 took the schema Ö_elm for ö_elm. A new one beside it would leave the customer reading old rows. #}
        select
            'lowercased_schema',
            ours.segment,
            {{ outstage.say(
                "the workspace {ours.workspace_id} lies in {stored.schema_name}, which to DuckDB is another schema than"
                ~ " {ours.schema_name}. Make generate_schema_name give it in lowercase."
            ) }}
        from ours
        inner join {{ stored_workspaces }} as stored on lower(ours.schema_name) = stored.schema_name
        where ours.schema_name <> stored.schema_name and not stored.is_retired

        union all
    {% endif %}

    select
        'workspace_in_two_segments',
        {{ segment }},
        {{ outstage.say(
            "the workspace {workspace_id}, or its schema, is also in the segment {segment}. Keep it in one."
        ) }}
    from common_workspaces

    union all

    select
        'client_in_two_segments',
        {{ segment }},
        {{ outstage.say(
            "the segment {segment} also reads {object_name} and has the client ID {first_few}."
            ~ " Segments that share an object need different client IDs."
        ) }}
    from common_objects
    inner join ({{ outstage.first_few("common_clients") }}) as clients on common_objects.segment = clients.topic
{% endmacro %}
