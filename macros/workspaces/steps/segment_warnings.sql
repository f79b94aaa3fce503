{# A rule: the warnings about a whole segment. Every segment tells of those that have left the settings. #}
{% macro segment_warnings(workspaces, objects, failures, segment_name, current_segments) %}
    {% set segment = outstage.literal(segment_name) %}
    {% set is_removed = "not " ~ outstage.is_in("segment", current_segments) %}
    with
        items as (
            select 'retired_workspaces' as topic, workspace_id as item
            from {{ workspaces }} as workspaces
            where is_retired and (segment = {{ segment }} or {{ is_removed }})
            union all
            select 'retired_objects', segment || '/' || object_name
            from {{ objects }} as objects
            where (is_retired and segment = {{ segment }}) or {{ is_removed }}
            union all
            select 'shared_reader_role', reader_role
            from {{ workspaces }} as workspaces
            where not is_retired and reader_role is not null
            group by reader_role
            having count(*) > 1
        ),

        {# A retired workspace has no part of its own that could fail. #}
        failed_handovers as (
            select distinct message
            from {{ failures }} as failures
            where {{ outstage.is_in("action", outstage.handover_actions()) }}
            order by message
            limit 3
        )

    select
        topic as code,
        {{ segment }} as subject,
        case
            topic
            when 'retired_workspaces'
            then {{ outstage.say("Retired workspaces get no new data: {first_few}. To drop them: outstage prune") }}
            when 'retired_objects'
            then
                {{ outstage.say(
                    "Objects that have left the stage or the settings get no new data: {first_few}."
                    ~ " To drop their tables: outstage prune"
                ) }}
            when 'shared_reader_role'
            then
                {{ outstage.say(
                    "A reader_role that is named by several workspaces sees all their clients' data: {first_few}."
                ) }}
        end as message
    from ({{ outstage.first_few("items") }}) as listed

    union all

    select 'failed_handover', {{ segment }}, message
    from failed_handovers
{% endmacro %}
