{#
    A rule: a segment's workspaces would meet another's, or take a reserved schema. `objects` has each segment's
    object_name and its `place`, the stage.
#}
{% macro overlap_problems(registry, stored_workspaces, objects, reserved_schemas, unread_segments) %}
    with
        ours as (select segment, workspace_id, client_id, schema_name from {{ registry }} as registry),

        {# A segment whose registry cannot be read still owns what it had. #}
        theirs as (
            select *
            from ours
            union all
            select segment, workspace_id, client_id, schema_name
            from {{ stored_workspaces }} as stored
            where not is_retired and {{ outstage.is_in("segment", unread_segments) }}
        ),

        common_workspaces as (
            {% for same in [
                "theirs.schema_name = ours.schema_name", "lower(theirs.workspace_id) = lower(ours.workspace_id)"
            ] %}
                select ours.segment, theirs.segment as other_segment, theirs.workspace_id
                from ours
                inner join theirs on {{ same }} and ours.segment <> theirs.segment {{ "union" if not loop.last }}
            {% endfor %}
        ),

        common_objects as (
            select own.segment, other.segment as other_segment, min(own.object_name) as object_name
            from {{ objects }} as own
            inner join {{ objects }} as other on {{ outstage.agreeing("own", "other", ["place", "object_name"]) }}
            where own.segment <> other.segment
            group by own.segment, other.segment
        )

    select {{ outstage.finding("reserved_schema", "segment", id="workspace_id", schema="schema_name") }}
    from ours
    where schema_name in (select schema_name from {{ reserved_schemas }} as reserved)

    union all

    {% if outstage.name_case() == "lower" %}
        {# Format 1 took the schema Ö_elm for ö_elm. A new one beside it would leave the customer reading old rows. #}
        select
            {{ outstage.finding(
                "lowercased_schema", "ours.segment", id="ours.workspace_id", stored="stored.schema_name",
                schema="ours.schema_name"
            ) }}
        from ours
        inner join {{ stored_workspaces }} as stored on lower(ours.schema_name) = stored.schema_name
        where ours.schema_name <> stored.schema_name and not stored.is_retired

        union all
    {% endif %}

    select {{ outstage.finding("workspace_in_two_segments", "segment", id="workspace_id", other="other_segment") }}
    from common_workspaces

    union all

    select
        {{ outstage.finding(
            "client_in_two_segments", "ours.segment", other="other_segment", object="object_name", id="ours.client_id"
        ) }}
    from common_objects
    inner join ours on common_objects.segment = ours.segment
    inner join theirs on other_segment = theirs.segment and ours.client_id = theirs.client_id
{% endmacro %}
