{# A rule: what stops a segment's load, though not its handovers. #}
{% macro stage_problems(stage_objects, segment, location) %}
    select
        'empty_stage' as code,
        {{ outstage.literal(segment.name) }} as subject,
        {{ outstage.say(
            "no table or view of {place} starts with {prefix} and is in models or shared. List the stage."
            if segment.strict and segment.lists_models
            else "no table or view of {place} starts with {prefix}. Build the stage, or correct schema or prefix.",
            place=outstage.literal(location | join(".")),
            prefix=outstage.literal(segment.prefix),
        ) }} as message
    from {{ stage_objects }} as objects
    having count(*) = 0

    union all

    select
        'reserved_table_name',
        {{ outstage.literal(segment.name) }},
        {{ outstage.say("{object_name} would take the name of each workspace's own {table_name}. Rename it.") }}
    from {{ stage_objects }} as objects
    where
        {{ outstage.is_in("table_name", [
            outstage.summary_view().table_name if segment.has_summary_view, outstage.manifest_name() if segment.files
        ] | select | list) }}

    {% if segment.hide %}
        union all

        select
            'unknown_hidden_object',
            {{ outstage.literal(segment.name) }},
            {{ outstage.say("hide names {object_name}, which the segment does not publish. Correct or remove it.") }}
        from {{ outstage.given_values("object_name", segment.hide | list) }} as named
        where object_name not in (select object_name from {{ stage_objects }} as objects)
    {% endif %}
{% endmacro %}
