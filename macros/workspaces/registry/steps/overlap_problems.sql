{#
    A rule: a segment's workspaces would meet another's, or take a reserved schema. See registry_problems. `objects`
    has each segment's object_name and its `place`, the stage.
#}
{% macro overlap_problems(standing_entries, stored_workspaces, objects, reserved_schemas, unread_segments) %}
    with
        ours as (
            select segment, workspace_id, client_id, schema_name, is_incumbent, entry
            from {{ standing_entries }} as registry
        ),

        {# A segment whose registry cannot be read still owns what it had. #}
        theirs as (
            select segment, workspace_id, client_id, schema_name, is_incumbent
            from ours
            union all
            select segment, workspace_id, client_id, schema_name, true
            from {{ stored_workspaces }} as stored
            where not is_retired and {{ outstage.is_in("segment", unread_segments) }}
        ),

        common_objects as (
            select own.segment, other.segment as other_segment, min(own.object_name) as object_name
            from {{ objects }} as own
            inner join {{ objects }} as other on {{ outstage.agreeing("own", "other", ["place", "object_name"]) }}
            where own.segment <> other.segment
            group by own.segment, other.segment
        )

    select {{ outstage.finding("reserved_schema", "segment", item="entry", id="workspace_id", schema="schema_name") }}
    from ours
    where schema_name in (select schema_name from {{ reserved_schemas }} as reserved)

    {% if outstage.name_case("schema") == "lower" %}
        union all

        {# Format 1 took the schema Ö_elm for ö_elm. A new one beside it would leave the customer reading old rows. #}
        select
            {{ outstage.finding(
                "lowercased_schema", "ours.segment", id="ours.workspace_id", stored="stored.schema_name",
                schema="ours.schema_name"
            ) }}
        from ours
        inner join {{ stored_workspaces }} as stored on lower(ours.schema_name) = stored.schema_name
        where ours.schema_name <> stored.schema_name and not stored.is_retired
    {% endif %}

    {% for same in ["schema_name", "lower(workspace_id)", "client_id"] %}
        union all

        {% if same == "client_id" %}
            select
                {{ outstage.finding(
                    "client_in_two_segments", "ours.segment", item="entry", other="others.other_segment",
                    object="object_name", id="client_id",
                ) }}
        {% else %}
            select
                {{ outstage.finding(
                    "workspace_in_two_segments", "ours.segment", item="entry", id="workspace_id", other="other_segment"
                ) }}
        {% endif %}
        from ours
        inner join
            (
                select segment as other_segment, {{ same }} as name, {{ outstage.any_row("is_incumbent") }} as has_it
                from theirs
                group by 1, 2
            ) as others
            on {{ same }} = others.name
            and ours.segment <> others.other_segment
        {% if same == "client_id" %}
            inner join
                common_objects
                on ours.segment = common_objects.segment
                and others.other_segment = common_objects.other_segment
        {% endif %}
        where has_it or not is_incumbent
    {% endfor %}
{% endmacro %}
