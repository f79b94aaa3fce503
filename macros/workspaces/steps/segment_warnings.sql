{# A rule: what a segment has left behind, or leaves open. Every segment tells of those that have left the settings. #}
{% macro segment_warnings(
    workspaces, objects, workspace_tables, former_locations, unregistered_clients, segment, current_segments
) %}
    {% set name = outstage.literal(segment.name) %}
    {% set is_concerned = "(segment = " ~ name ~ " or not " ~ outstage.is_in("segment", current_segments) ~ ")" %}
    select {{ outstage.finding("retired_workspaces", name, item="workspace_id") }}
    from {{ workspaces }} as workspaces
    where is_retired and {{ is_concerned }}

    union all

    select {{ outstage.finding("retired_objects", name, item="segment || '/' || object_name") }}
    from {{ objects }} as objects
    where is_retired and {{ is_concerned }}

    union all

    select distinct {{ outstage.finding("retired_tables", name, item="workspace_id") }}
    from {{ workspace_tables }} as stored
    where
        segment = {{ name }}
        and schema_name in (select schema_name from {{ workspaces }} as workspaces where not is_retired)
        and (
            {{ outstage.literal(segment.load_as == "none") }}
            or (
                {{ outstage.literal(not segment.has_summary_view) }}
                and snapshot_name = {{ outstage.literal(outstage.summary_source()) }}
            )
        )

    union all

    select {{ outstage.finding("retired_locations", name, item="location") }}
    from {{ former_locations }} as locations
    where {{ is_concerned }}

    union all

    select {{ outstage.finding("shared_reader_role", name, item="reader_role") }}
    from {{ workspaces }} as workspaces
    where not is_retired and reader_role is not null
    group by reader_role
    having count(*) > 1

    union all

    select
        {{ outstage.finding(
            "unregistered_clients",
            "object_name",
            rows="sum(row_count)",
            clients="count(*)",
            id="min(unregistered.client_id)",
        ) }}
    from {{ unregistered_clients }} as unregistered
    where segment = {{ name }}
    group by object_name
{% endmacro %}
