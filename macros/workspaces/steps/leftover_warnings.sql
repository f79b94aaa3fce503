{# A rule: what a change of the settings or of a location has left behind for prune. #}
{% macro leftover_warnings(held_tables, retired_locations, segment_name, current_segments) %}
    {% set segment = outstage.literal(segment_name) %}
    with
        items as (
            {# Retired workspaces and objects have warnings of their own. #}
            select distinct 'retired_tables' as topic, workspace_id as item
            from {{ held_tables }} as held
            where segment = {{ segment }} and is_switched_off and existing_kind is not null
            union all
            select 'retired_locations', location
            from {{ retired_locations }} as locations
            where segment = {{ segment }} or not {{ outstage.is_in("segment", current_segments) }}
        )

    select
        topic as code,
        {{ segment }} as subject,
        case
            topic
            when 'retired_tables'
            then
                {{ outstage.say(
                    "Tables that load_as or workspace_summary no longer asks for get no new data, in {first_few}."
                    ~ " To drop them: outstage prune"
                ) }}
            else {{ outstage.say("Former locations still hold files: {first_few}. To delete them: outstage prune") }}
        end as message
    from ({{ outstage.first_few("items") }}) as listed
{% endmacro %}
