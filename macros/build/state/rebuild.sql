{# Creates each lost table again, with as much as the other tables can tell of it. #}
{% macro rebuild_state() %}
    {% set run = outstage.dbt_run() %}
    {% set found = outstage.state_to_mend(
        run, ["lost_table", "lost_summary"], "No state table is lost, so nothing was changed."
    ) %}

    {% set has_lost_objects = not found.tables.objects.kind %}
    {% if has_lost_objects and (found.format < outstage.state_format() or not found.tables.object_versions.kind) %}
        {% do outstage.fail(
            "outstage_objects can be rebuilt only from outstage_object_versions, by the release that wrote it."
            " Restore one of them."
        ) %}
    {% endif %}

    {% do outstage.take_lease(run, found) %}
    {# In this order, since each may read those before it. #}
    {% set rebuilds = {
        "workspaces": outstage.rebuild_workspaces,
        "object_versions": outstage.rebuild_object_versions,
        "objects": outstage.rebuild_objects,
        "slices": outstage.rebuild_slices,
        "workspace_tables": outstage.rebuild_workspace_tables,
        "providers": outstage.rebuild_providers,
    } %}
    {% set state = outstage.read_only_state(run, found, []) %}
    {% set catalog = outstage.read_catalog(dict(run, state=state)) %}
    {% for name, rebuild in rebuilds.items() if not found.tables[name].kind %}
        {% set table = found.tables[name] %}
        {% set rows = outstage.store(run, "rebuilt", outstage.empty_select(table.columns)) %}
        {% do rebuild(dict(run, state=state, done={}), rows, catalog) %}
        {# The table appears with its rows, so a kill cannot leave an empty one that looks whole. #}
        {% do outstage.send(outstage.create_table(table.relation, "select * from " ~ rows)) %}
        {% do state.update({name: table.relation}) %}
    {% endfor %}

    {# Otherwise DataHub would be told to delete every event, and the next run would read two days only. #}
    {% for name in [
        "ledger", "rejected_events", "orphaned_events", "windows", "sweeps"
    ] if found.tables[name].kind and not found.tables.events.kind %}
        {% do outstage.send(outstage.delete_where(run.state[name], "true")) %}
    {% endfor %}
    {# A location whose files are unknown could not be emptied for a new client, so it must not pass for ours. #}
    {% for name, other in [["locations", "files"], ["files", "locations"]] %}
        {% if found.tables[name].kind and not found.tables[other].kind %}
            {% do outstage.send(outstage.delete_where(run.state[name], "true")) %}
        {% endif %}
    {% endfor %}
    {% do outstage.create_state(found, found.tables | list) %}
    {% do outstage.end_lease(run) %}
    {% do print(
        "Created again: " ~ found.tables.values() | rejectattr("kind") | join(", ", attribute="identifier") | lower
    ) %}
    {% if not found.tables.workspace_tables.kind %} {% do outstage.print_unclaimed_tables(run, catalog) %} {% endif %}
{% endmacro %}

{% macro print_unclaimed_tables(run, catalog) %}
    {% set state = run.state %}
    {% set unclaimed = outstage.unclaimed_tables(state.workspaces, state.objects, state.workspace_tables, catalog) %}
    {% set names = outstage.query(unclaimed ~ " order by name") | join(", ", attribute="name") %}
    {% if names %}
        {% do print(
            "Outstage can no longer empty or revoke these, so drop them unless they are yours: " ~ names ~ "."
        ) %}
    {% endif %}
{% endmacro %}

{% macro rebuild_workspaces(run, table, catalog) %}
    {% set select = outstage.recovered_workspaces(run.state.workspace_tables) %}
    {% set columns = [
        "segment", "workspace_id", "client_id", "schema_name", "reader_role", "snowflake_share", "is_retired",
        "created_schema",
    ] %}
    {% do outstage.send(outstage.insert_select(table, columns, select)) %}
{% endmacro %}

{# Each object that has fields reads its source's snapshot again. The next run retires those that have left. #}
{% macro rebuild_objects(run, table, catalog) %}
    {% set store = outstage.read_store(run) %}
    {% set fields = outstage.query("select * from " ~ run.state.fields ~ " as fields order by field_position") %}
    {% for name, own_fields in fields | groupby("segment", case_sensitive=true) if name in run.settings.segments %}
        {% for source, snapshot in store.current.items()
            if source == outstage.source_of(run, run.settings.segments[name], snapshot.object_name) %}
            {% set names = (
                own_fields | selectattr("table_name", "eq", snapshot.table_name) | map(attribute="field_name") | list
            ) %}
            {% set object = {
                "segment": name,
                "table_name": snapshot.table_name,
                "identifier": outstage.identifier_of(run, snapshot),
                "object_name": snapshot.object_name,
                "is_retired": false,
                "once_had_client_id": snapshot.has_client_id,
            } %}
            {% if names %}
                {% do outstage.send_each([
                    outstage.insert_values(table, [object]),
                    outstage.point_object(
                        {"state": {"objects": table} }, object, snapshot, outstage.fields_of(snapshot, names)
                    ),
                ]) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{% macro rebuild_slices(run, table, catalog) %}
    {% for snapshot in outstage.read_store(run).snapshots.values() if snapshot.exists and snapshot.shape_hash %}
        {% do outstage.send(
            outstage.measure_slices(dict(run, state={"slices": table}), snapshot, outstage.fields_of(snapshot))
        ) %}
    {% endfor %}
{% endmacro %}

{% macro rebuild_workspace_tables(run, table, catalog) %}
    {% set select = outstage.recovered_workspace_tables(
        run.state.load_results, run.state.workspaces, run.state.objects, run.state.workspace_summaries, catalog
    ) %}
    {% set columns = [
        "segment", "workspace_id", "client_id", "schema_name", "table_name", "identifier", "load_as", "reader_role",
        "snowflake_share", "snapshot_name", "is_granted", "is_pending", "has_unreported_change",
    ] %}
    {% do outstage.send(outstage.insert_select(table, columns, select)) %}
{% endmacro %}

{# A snapshot knows its columns, and its object the rest but its source. So the next load copies it into a new one. #}
{% macro rebuild_object_versions(run, table, catalog) %}
    {% set state = run.state %}
    {% for row in outstage.query(
        outstage.recovered_snapshots(
            state.objects, state.workspace_tables, state.files, state.locations, catalog, run.home[1]
        )
    ) %}
        {% set relation = outstage.private_table(run, row.snapshot_name) %}
        {% set keys = outstage.rows_where(state.fields, "is_key and " ~ outstage.of_object(row)) %}
        {% set key_names = outstage.fetch("select field_name from " ~ keys ~ " as fields").rows | map("first") %}
        {% set shape = outstage.shape_of(outstage.described_fields(relation)) %}
        {% set is_old = (
            "x__hash" not in outstage.describe(relation, known_to_exist=true) | map(attribute="name") | map("lower")
        ) %}
        {% do row.update(
            shape,
            segment=row.segment if row.pop("is_kept") or is_old else none,
            shape_hash=none if is_old else shape.shape_hash,
            key_names=tojson(outstage.all_folded(key_names) | sort),
            hidden_names="[]",
            is_current=false,
        ) %}
        {% do row.update(key_names=none) if row.load_mode == "upsert" and row.key_names == "[]" %}
        {% do outstage.send(outstage.insert_values(table, [row])) %}
    {% endfor %}
{% endmacro %}

{# Only the settings can tell. #}
{% macro rebuild_providers(run, table, catalog) %}
    {% for name, dataset in run.settings.datasets.items() if dataset.deliver %}
        {% do outstage.send(outstage.insert_values(
            table, [dict(outstage.route_of(run, name), provider=outstage.provider_of(run, name))]
        )) %}
    {% endfor %}
{% endmacro %}
