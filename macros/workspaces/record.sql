{#
    How outstage_workspaces differs from the registry of one segment, or with none just what has left the settings.
#}
{% macro registry_changes(run, segment_name, registry, sound_segments) %}
    {% set table, segments = run.state.workspaces, run.settings.segments | list %}
    select
        *,
        {{ outstage.literal(run.state_location[0]) }} as state_database,
        {{ outstage.literal(run.state_location[1]) }} as state_schema
    from ({{ outstage.workspace_changes(registry, table, segment_name, segments, sound_segments) }}) as changes
{% endmacro %}

{% macro record_workspaces(run, changes) %}
    {% set updated = [
        "segment",
        "workspace_id",
        "client_id",
        "reader_role",
        "snowflake_share",
        "display_name",
        "parent_schema",
        "awaits_history",
        "former_segment",
        "is_retired",
    ] %}
    {% set only_inserted = ["created_schema", "state_database", "state_schema"] %}
    {% do outstage.merge_changes(
        run, run.state.workspaces, changes, ["schema_name"], updated, only_inserted, outstage.follow_descendants
    ) %}
{% endmacro %}

{# Makes outstage_objects follow the stage. `layouts` says which objects have a client column. #}
{% macro record_objects(run, segment, stage_objects, layouts) %}
    {% set changes = outstage.object_changes(stage_objects, layouts, run.state.objects, segment.name) %}
    {% set updated = ["object_name", "is_retired", "once_had_client_id"] %}
    {% set only_inserted = ["identifier", "needs_recheck"] %}
    {{ return(
        outstage.merge_changes(run, run.state.objects, changes, ["segment", "table_name"], updated, only_inserted)
    ) }}
{% endmacro %}

{#
    `changes` selects only rows that differ, each with is_new, so a steady run writes nothing. `consequences` is a macro
    (run) that gives more statements for the same transaction. Says whether anything changed.
#}
{% macro merge_changes(run, table, changes, keys, updated, only_inserted, consequences=none) %}
    {% set has_changes = outstage.has_rows(outstage.nested(changes)) %}
    {% if has_changes %}
        {% set changes = outstage.store(run, "changes", changes) %}
        {% do outstage.transaction([
            outstage.update_listed(table, changes, keys, outstage.taken_from("changed", updated), alias="changed"),
            outstage.insert_select(table, keys + updated + only_inserted, "select * from " ~ changes ~ " where is_new"),
        ] + (consequences(run) if consequences else [])) %}
    {% endif %}
    {{ return(has_changes) }}
{% endmacro %}

{% macro update_held(run, rows, expressions) %}
    {{ return(outstage.update_listed(run.state.workspace_tables, rows, ["schema_name", "table_name"], expressions)) }}
{% endmacro %}
