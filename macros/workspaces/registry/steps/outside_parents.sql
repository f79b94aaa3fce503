{# A rule: workspaces name a parent that their segment does not have. #}
{% macro outside_parents(registry, segment_name) %}
    with
        orphans as (
            select segment as topic, workspace_id as item
            from {{ registry }} as registry
            where segment = {{ outstage.literal(segment_name) }} and given_parent is not null and parent_schema is null
        )

    select
        'parent_outside_segment' as code,
        topic as subject,
        {{ outstage.say(
            "The parent of {first_few} is not in the segment, and gets no rows from it. Correct"
            ~ " parent_workspace_id, or move them into one segment."
        ) }} as message
    from ({{ outstage.first_few("orphans") }}) as listed
{% endmacro %}
