{# A rule: an object has changed in a way that its history cannot follow. Only its first such problem is told. #}
{% macro history_problems(snapshot_plan, segment_name) %}
    {% set segment = outstage.literal(segment_name) %}
    with
        coded as (
            select
                *,
                case
                    when had_client_id and not has_client_id and not is_shared
                    then 'lost_client_id'
                    when is_reset
                    then null
                    when history_segment is not null
                    then 'history_in_removed_segment'
                    when has_stored_fields and snapshot_name is null
                    then 'lost_record'
                    when stored_mode is null or stored_mode = 'full'
                    then null
                    when load_mode = 'full'
                    then 'lost_timestamp'
                    when has_client_id <> stored_has_client_id
                    then 'changed_client_id'
                    when has_new_key
                    then 'changed_key'
                    when not has_snapshot
                    then 'lost_snapshot'
                end as code
            from {{ snapshot_plan }} as snapshot_plan
        )

    select
        code,
        object_name as subject,
        {{ outstage.say(
            "it has lost x__client_id, so every workspace would get every row."
            ~ " Restore the column, or list it under outstage_segments.{segment}.shared.",
            segment=segment,
        ) }} as message
    from coded
    where code = 'lost_client_id'

    union all

    select
        code,
        object_name,
        case
            code
            when 'history_in_removed_segment'
            then
                {{ outstage.say(
                    "its history is kept under the segment {history_segment}, which was renamed or removed."
                ) }}
            when 'lost_record'
            then 'outstage_objects has lost its row, which named its snapshot.'
            when 'lost_timestamp'
            then 'it has lost x__timestamp, and a full load would drop rows that have left the stage.'
            when 'changed_client_id'
            then 'it has gained or lost x__client_id, so its history would reach the wrong workspaces.'
            when 'changed_key'
            then 'its key has changed, and its history was kept by the old one.'
            when 'lost_snapshot'
            then {{ outstage.say("its snapshot {snapshot_name} was dropped.") }}
        end
        || {{ outstage.say(
            " Undo that, or discard the history: outstage run {segment} --reset {object_name}", segment=segment
        ) }}
    from coded
    where code <> 'lost_client_id'
{% endmacro %}
