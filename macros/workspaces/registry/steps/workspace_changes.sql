{#
    The rows of outstage_workspaces that change when one segment's registry is applied. A workspace that has left it,
    or whose segment has left the settings, moves to another segment whose registry is sound, or else retires.
    It gets a parent there only from that segment's own run, which applies the whole hierarchy at once.
#}
{% macro workspace_changes(registry, stored_workspaces, segment_name, current_segments, sound_segments) %}
    {% set segment = outstage.literal(segment_name) %}
    with
        listed as (
            select * exclude (parent_schema), case when segment = {{ segment }} then parent_schema end as parent_schema
            from {{ registry }} as registry
            where {{ outstage.is_in("segment", sound_segments) }}
            qualify
                row_number() over (
                    partition by schema_name order by case when segment = {{ segment }} then 0 else 1 end, segment
                )
                = 1
        )

    select
        listed.segment,
        listed.workspace_id,
        listed.client_id,
        listed.schema_name,
        listed.reader_role,
        listed.snowflake_share,
        listed.display_name,
        listed.parent_schema,
        coalesce(stored.is_retired or stored.awaits_history, false)
        or (listed.segment is distinct from stored.segment)
        or (listed.client_id is distinct from stored.client_id) as awaits_history,
        case
            when listed.client_id is distinct from stored.client_id
            then null
            when listed.segment <> stored.segment
            then stored.segment
            else stored.former_segment
        end as former_segment,
        false as is_retired,
        false as created_schema,
        stored.schema_name is null as is_new
    from listed
    left join {{ stored_workspaces }} as stored on listed.schema_name = stored.schema_name
    where
        (
            {{ segment }} in (listed.segment, stored.segment)
            or (stored.segment is not null and not {{ outstage.is_in("stored.segment", current_segments) }})
        )
        and (
            stored.is_retired
            {% for column in [
                "segment",
                "workspace_id",
                "client_id",
                "reader_role",
                "snowflake_share",
                "display_name",
                "parent_schema",
            ] %} or (listed.{{ column }} is distinct from stored.{{ column }}) {% endfor %}
        )

    union all

    select
        segment,
        workspace_id,
        client_id,
        schema_name,
        reader_role,
        snowflake_share,
        display_name,
        null,
        false,
        null,
        true,
        created_schema,
        false
    from {{ stored_workspaces }} as stored
    where
        not is_retired
        and (segment = {{ segment }} or not {{ outstage.is_in("segment", current_segments) }})
        and schema_name not in (select schema_name from listed)
{% endmacro %}
