{#
    Drops retired workspaces and objects, and returns what it found and its `failures`. In a dry run it only lists.
    With a `choice`, it drops only what those workspaces have left behind, and no object.
#}
{% macro prune(run, choice) %}
    {% set state, is_chosen = run.state, outstage.is_chosen(choice) %}
    {% do outstage.record_retirements(run) %}
    {# A former parent must not keep rows that no snapshot has any more. #}
    {% set of_refills = outstage.refill_tainted(run) %}
    {% set catalog, failures = outstage.read_catalog(run), outstage.new_failures(run) %}
    {% set workspaces = outstage.rows_where(state.workspaces, is_chosen) %}
    {% set chosen_tables %}
        select held.*
        from {{ outstage.held_now(run, catalog) }} as held
        inner join {{ workspaces }} as chosen on held.schema_name = chosen.schema_name
        where held.is_retired {% if choice %} and (held.is_switched_off or chosen.is_retired) {% endif %}
    {% endset %}
    {% set retired = outstage.store(run, "retired_tables", chosen_tables) %}
    {# Such as the tables that a client's new plan does not have. #}
    {% set of_live_owners %}
        select workspace_id || '/' || table_name as name
        from {{ retired }} as retired
        where
            existing_kind is not null
            and schema_name not in (select schema_name from {{ state.workspaces }} as workspaces where is_retired)
            and held_segment || '/' || table_name
            not in (select segment || '/' || table_name from {{ state.objects }} as objects where is_retired)
        order by 1
    {% endset %}
    {% set found = {
        "workspaces": outstage.fetch(
            "select workspace_id from " ~ workspaces ~ " as chosen where is_retired order by schema_name"
        ).rows | map("first") | list,
        "objects": [] if choice else outstage.fetch(
            "select segment || '/' || object_name from " ~ state.objects
            ~ " where is_retired order by segment, table_name"
        ).rows | map("first") | list,
        "tables": outstage.count_rows(retired, "existing_kind is not null"),
        "other_tables": outstage.fetch(of_live_owners).rows | map("first") | list,
    } %}
    {% if run.dry_run %} {{ return(dict(found, failures=[])) }} {% endif %}

    {% do outstage.apply_plan(run, outstage.prune_plan(retired), outstage.prune_actions(), failures) %}
    {% if not outstage.has_rows(failures) %}
        {% set catalog = outstage.read_catalog(run) %}
        {% set occupied = outstage.nested(outstage.schemas_with_other_objects(run.home[0])) %}
        {% set schemaless = outstage.segments_with(run, "load_as", "none") %}
        {% set plan = outstage.empty_schemas_plan(workspaces, catalog, occupied, schemaless) %}
        {% do outstage.apply_plan(run, plan, outstage.prune_actions(), failures) %}
        {% do outstage.transaction(
            outstage.forget_retired_clients(run, catalog, is_chosen) + outstage.forget_retired(run, retired, choice)
        ) %}
        {% do outstage.drop_unused_snapshots(run, catalog, failures) %}
    {% endif %}
    {{ return(
        dict(
            found,
            failures=outstage.query("select schema_name, message from " ~ failures ~ " order by 1, 2") + of_refills,
        )
    ) }}
{% endmacro %}

{# A condition on a workspace, a table or a location. `choice` is none for all, or has `workspaces` or a `client_id`. #}
{% macro is_chosen(choice) %}
    {% if not choice %} {{ return("true") }} {% endif %}
    {% if choice.client_id %} {{ return(outstage.matching({"client_id": choice.client_id})) }} {% endif %}
    {{ return(outstage.is_in("lower(workspace_id)", choice.workspaces)) }}
{% endmacro %}

{#
    Marks what has left the registries, the stages or the settings. If any of them cannot be trusted, it marks nothing.
    A segment that does not publish here is left alone, since another target may share this state.
#}
{% macro record_retirements(run) %}
    {% set segments, checks = run.settings.segments, {} %}
    {% for name, segment in segments.items() if segment.publishes %}
        {% do checks.update({name: outstage.check_segment(run, segment)}) %}
        {% do outstage.fail_on(checks[name].registry_problems + checks[name].stage_problems, "Segment " ~ name) %}
    {% endfor %}

    {% set no_layouts = outstage.no_rows({"table_name": "text", "has_client_id": "boolean"}) %}
    {% for name, checked in checks.items() %}
        {% do outstage.record_workspaces(
            run, outstage.registry_changes(run, name, checked.registry, checked.sound_segments)
        ) %}
        {% do outstage.record_objects(run, segments[name], checked.stage.objects, no_layouts) %}
    {% else %}
        {% do outstage.record_workspaces(run, outstage.registry_changes(run, none, outstage.empty_registry(), [])) %}
    {% endfor %}
    {% do outstage.send(
        outstage.update_where(run.state.objects, {"is_retired": true}, "not " ~ outstage.is_in("segment", segments))
    ) %}
{% endmacro %}

{# The statements that remove, from the snapshots that stay, the rows of clients that have left their stage's plans. #}
{% macro forget_retired_clients(run, catalog, is_chosen) %}
    {% set state, statements = run.state, [] %}
    {% for object in outstage.query(
        outstage.stored_objects(state.objects, catalog, run.home[1])
    ) if object.has_snapshot and object.has_client_id and not object.is_retired %}
        {% set segments = outstage.same_stage(run, object.segment) %}
        {% set is_retired = " in (" ~ outstage.retired_clients(state.workspaces, segments, is_chosen) ~ ")" %}
        {% do statements.append(
            outstage.delete_where(outstage.private_table(run, object.snapshot_name), "x__client_id" ~ is_retired)
        ) %}
        {% do statements.append(
            outstage.delete_where(state.slices, outstage.of_object(object) ~ " and client_id" ~ is_retired)
        ) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}

{% macro forget_retired(run, retired_tables, choice) %}
    {% set state, is_pruned = run.state, "is_retired and " ~ outstage.is_chosen(choice) %}
    {# Only the target that writes the files can remove an object from them, and it must still know the object then. #}
    {% set filing = run.settings.segments.values() | selectattr("files") | map(attribute="name") | list %}
    {% set filed %}
        select locations.segment || '/' || files.table_name
        from {{ state.files }} as files
        inner join {{ state.locations }} as locations on files.location = locations.location
        where
            files.table_name is not null
            and not locations.is_retired
            and {{ outstage.is_in("locations.segment", filing) }}
    {% endset %}
    {# A removed segment's history is kept until its clients' new segment has taken it. #}
    {% set is_forgotten %}
        {{ "false" if choice else "is_retired" }}
        and segment || '/' || table_name not in ({{ filed }})
        and segment not in (
            select former_segment from {{ state.workspaces }} as workspaces where former_segment is not null
        )
    {% endset %}
    {% set retired_objects = outstage.rows_where(state.objects, is_forgotten) %}
    {% set retired_workspaces = outstage.rows_where(state.workspaces, is_pruned) %}
    {{ return([
        outstage.delete_listed(state.workspace_summaries, retired_workspaces, ["schema_name"]),
        outstage.delete_listed(state.load_results, retired_workspaces, ["schema_name"]),
        outstage.delete_listed(state.row_counts, retired_workspaces, ["schema_name"]),
        outstage.delete_listed(state.row_counts, retired_objects, ["segment", "table_name"]),
        outstage.delete_listed(state.load_results, retired_objects, ["segment", "table_name"]),
        outstage.delete_listed(state.workspace_tables, retired_tables, ["schema_name", "table_name"]),
        outstage.delete_listed(state.load_results, retired_tables, ["schema_name", "table_name"]),
        outstage.delete_listed(state.slices, retired_objects, ["segment", "table_name"]),
        outstage.delete_listed(state.fields, retired_objects, ["segment", "table_name"]),
        outstage.delete_where(state.objects, is_forgotten),
        outstage.delete_where(state.workspaces, is_pruned),
    ]) }}
{% endmacro %}
