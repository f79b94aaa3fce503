{#
    Drops retired workspaces and objects, and returns what it found and its `failures`. In a dry run it only lists.
    With a `choice`, it drops only what those workspaces have left behind, and no object.
#}
{% macro prune_retired(run, choice) %}
    {% set state = run.state %}
    {% set is_chosen = outstage.is_chosen(choice) %}
    {% set failures = outstage.apply_sound_settings(run).failures %}
    {% set workspaces = outstage.rows_where(state.workspaces, is_chosen) %}
    {% set chosen_tables %}
        select tables.*, not chosen.is_retired and not coalesce(objects.is_retired, false) as has_live_owners
        from {{ outstage.tables_now(run, outstage.copies_now(run)) }} as tables
        inner join {{ workspaces }} as chosen on tables.schema_name = chosen.schema_name
        left join {{ state.objects }} as objects
            on {{ outstage.agreeing("tables", "objects", ["segment", "table_name"]) }}
        where tables.is_retired {% if choice %} and (tables.is_switched_off or chosen.is_retired) {% endif %}
    {% endset %}
    {% set retired = outstage.store(run, "retired_tables", chosen_tables) %}
    {% set found = {"tables": outstage.count_rows(retired, "existing_kind is not null")} %}
    {% for kind, name, rows in [
        ["workspaces", "workspace_id", outstage.rows_where(workspaces, "is_retired")],
        [
            "objects",
            "segment || '/' || object_name",
            outstage.rows_where(state.objects, "false" if choice else "is_retired"),
        ],
        [
            "other_tables",
            "workspace_id || '/' || table_name",
            outstage.rows_where(retired, "has_live_owners and existing_kind is not null"),
        ],
    ] %}
        {% do found.update({
            kind: outstage.fetch("select " ~ name ~ " from " ~ rows ~ " as listed").rows | map("first") | sort
        }) %}
    {% endfor %}
    {% if run.dry_run %} {{ return(dict(found, failures=[])) }} {% endif %}

    {% set drops = "select 'drop' as action, * from " ~ retired ~ " where existing_kind is not null" %}
    {% set failures = failures or outstage.apply_actions(
        run, drops, {"drop": {"label": "dropping tables", "statements": outstage.drop_statements} }
    ) %}
    {% if failures %} {{ return(dict(found, failures=failures)) }} {% endif %}

    {% set empty_schemas = outstage.empty_schemas(
        workspaces,
        outstage.read_catalog(run),
        outstage.nested(outstage.schemas_with_other_objects(run.home[0])),
        outstage.segments_with(run, "load_as", "none"),
    ) %}
    {% set drop_schema = {
        "label": "dropping schemas", "statements": outstage.drop_schema_statements, "records": outstage.forget_schemas
    } %}
    {% set failures = outstage.apply_actions(run, empty_schemas, {"drop_schema": drop_schema}) %}
    {% do outstage.change_store(run, outstage.forget_retired(run, retired, choice)) %}
    {{ return(dict(found, failures=failures + outstage.drop_unused_snapshots(run))) }}
{% endmacro %}

{# apply_settings, for a command that must not take an untrustworthy registry or stage for an empty one. #}
{% macro apply_sound_settings(run) %}
    {% do outstage.require_sound_segments(run) %} {{ return(outstage.apply_settings(run)) }}
{% endmacro %}

{% macro require_sound_segments(run) %}
    {% for name in outstage.segments_with(run, "publishes", true) %}
        {% set holds = outstage.registry_test_holds(run, run.settings.segments[name]) %}
        {% do outstage.fail_on(outstage.check_settings(run)[name].findings + holds, "Segment " ~ name) %}
    {% endfor %}
{% endmacro %}

{# A condition on a workspace or a location. `choice` is none for all, or has `workspaces` or a `client_id`. #}
{% macro is_chosen(choice) %}
    {% if not choice %} {{ return("true") }} {% endif %}
    {% if choice.client_id %} {{ return(outstage.matching({"client_id": choice.client_id})) }} {% endif %}
    {{ return(outstage.is_in("lower(workspace_id)", choice.workspaces)) }}
{% endmacro %}

{% macro drop_schema_statements(run, row) %}
    {{ return(["drop schema if exists " ~ outstage.workspace_schema(run, row)]) }}
{% endmacro %}

{% macro forget_schemas(run, rows) %}
    {{ return([outstage.update_listed(run.state.workspaces, rows, ["schema_name"], {"created_schema": "false"})]) }}
{% endmacro %}

{% macro forget_retired(run, retired_tables, choice) %}
    {% set state, is_pruned = run.state, "is_retired and " ~ outstage.is_chosen(choice) %}
    {# The runner has deleted an object's files by now. Under plain dbt the object stays listed until it does. #}
    {% set is_forgotten %}
        {{ "false" if choice else "is_retired" }}
        {% if not run.catch %}
            and segment || '/' || table_name not in (
                select locations.segment || '/' || files.table_name
                from {{ state.files }} as files
                inner join {{ state.locations }} as locations on files.location = locations.location
                where files.table_name is not null
            )
        {% endif %}
    {% endset %}
    {% set objects = outstage.rows_where(state.objects, is_forgotten) %}
    {% set workspaces = outstage.rows_where(state.workspaces, is_pruned) %}
    {% set statements = [] %}
    {% for tables, rows, keys in [
        [["workspace_tables", "load_results"], retired_tables, ["schema_name", "table_name"]],
        [["workspace_summaries", "load_results", "row_counts"], workspaces, ["schema_name"]],
        [["fields", "load_results", "row_counts"], objects, ["segment", "table_name"]],
    ] %}
        {% for table in tables %}
            {% do statements.append(outstage.delete_listed(state[table], rows, keys)) %}
        {% endfor %}
    {% endfor %}
    {# An object that has not loaded yet, as in a renamed segment, may start from its namesake's history. #}
    {% set unloaded = (
        "select object_name from " ~ state.objects ~ " as objects where snapshot_name is null and not is_retired"
    ) %}
    {{ return(statements + outstage.forget_retired_slices(run, choice) + [
        outstage.delete_where(state.objects, is_forgotten),
        outstage.delete_where(state.workspaces, is_pruned),
        outstage.free_places_of_pruned_clients(run),
        outstage.release_snapshots(run, "is_current and object_name not in (" ~ unloaded ~ ")"),
    ]) }}
{% endmacro %}

{#
    The statements that remove the rows of clients that have left every segment of their stage, and from a kept snapshot
    those that no copy has any more.
#}
{% macro forget_retired_slices(run, choice) %}
    {% set state, store, statements = run.state, outstage.read_store(run), [] %}
    {% set segments_by_stage = {} %}
    {% for object in store.objects if object.snapshot_name in store.snapshots %}
        {% do segments_by_stage.setdefault(
            outstage.stage_of(store.snapshots[object.snapshot_name]) | string, []
        ).append(object.segment) %}
    {% endfor %}
    {% for name, segment in run.settings.segments.items() %}
        {% do segments_by_stage.setdefault(
            fromjson(outstage.source_of(run, segment, "")).stage | string, []
        ).append(name) %}
    {% endfor %}
    {% for name, snapshot in store.snapshots.items() if snapshot.exists and snapshot.has_client_id %}
        {% set gone %}
            {% if snapshot.segment %}
                not in (select item from ({{ outstage.array_items(
                    "(select slice_ids from {0} where {2} union select slice_ids from {1} where {2})".format(
                        state.workspace_tables, state.files, outstage.matching({"kept_snapshot": name})
                    ), "slice_ids", ["slice_ids"]
                ) }}) as kept)
            {% else %}
                in (
                    select client_id from {{ state.workspaces }} as workspaces
                    where {{ outstage.is_in(
                        "segment", segments_by_stage.get(outstage.stage_of(snapshot) | string, []) | unique
                    ) }}
                    group by client_id
                    having {{ outstage.any_row(outstage.is_chosen(choice)) }}
                        and not {{ outstage.any_row("not is_retired") }}
                )
            {% endif %}
        {% endset %}
        {% do statements.append(outstage.delete_where(outstage.private_table(run, name), "x__client_id " ~ gone)) %}
        {% do statements.append(outstage.forget_slices(run, snapshot) ~ " and client_id " ~ gone) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}
