{# A rule: what may still hold erased rows. `searched` has the segment, table_name and snapshot_name of each object. #}
{% macro unerased_places(searched, versions, workspace_tables, locations, files) %}
    select
        'tainted_table' as code,
        segment as subject,
        {{ outstage.say("{schema_name}.{identifier} could not be replaced.") }} as message
    from {{ workspace_tables }} as held
    where is_tainted

    union all

    select
        'tainted_files',
        segment,
        {{ outstage.say(
            "{location} still has such files. The target {target_name} deletes them, once it can reach them."
        ) }}
    from {{ locations }} as locations
    where location in (select location from {{ files }} as files where is_tainted)

    union all

    select
        'old_snapshot',
        versions.segment,
        {{ outstage.say("The old snapshot {versions.snapshot_name} was neither searched nor dropped.") }}
    from {{ versions }} as versions
    inner join {{ searched }} as searched on {{ outstage.agreeing("versions", "searched", ["segment", "table_name"]) }}
    where versions.snapshot_name is distinct from searched.snapshot_name
{% endmacro %}
