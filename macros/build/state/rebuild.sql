{# Creates each lost table again, with as much as the other tables can tell of it. #}
{% macro rebuild_state() %}
    {% set run = outstage.dbt_run() %}
    {% set found = outstage.state_to_mend(
        run, ["lost_table", "lost_summary"], "No state table is lost, so nothing was changed."
    ) %}
    {% do outstage.refuse_while_leased(run, found) %}

    {# In this order, since each may read those before it. #}
    {% set rebuilds = {
        "workspaces": outstage.rebuild_workspaces,
        "objects": outstage.rebuild_objects,
        "fields": outstage.rebuild_fields,
        "slices": outstage.rebuild_slices,
        "workspace_tables": outstage.rebuild_workspace_tables,
        "object_versions": outstage.rebuild_object_versions,
        "providers": outstage.rebuild_providers,
    } %}
    {% set state = outstage.read_only_state(run, found, []) %}
    {% set catalog = outstage.read_catalog(dict(run, state=state)) %}
    {% for name, rebuild in rebuilds.items() if not found.tables[name].kind %}
        {% set table = found.tables[name] %}
        {% set rows = outstage.store(run, "rebuilt", outstage.empty_select(table.columns)) %}
        {% do rebuild(dict(run, state=state), rows, catalog) %}
        {# The table appears with its rows, so a kill cannot leave an empty one that looks whole. #}
        {% do outstage.send(outstage.create_table(table.relation, "select * from " ~ rows)) %}
        {% do state.update({name: table.relation}) %}
    {% endfor %}

    {# Otherwise DataHub would be told to delete every event, and the next run would read two days only. #}
    {% for name in [
        "ledger", "rejected_events", "orphaned_events", "windows"
    ] if found.tables[name].kind and not found.tables.events.kind %}
        {% do outstage.send(outstage.delete_where(run.state[name], "true")) %}
    {% endfor %}
    {#
        Delivery trusts equal counts of events and replies only if its last reply has the time of a successful run. With
        some replies lost it must compare every ID, so the rest no longer have that time.
    #}
    {% for name, time, other in [
        ["ledger", "acknowledged_at", "rejected_events"], ["rejected_events", "rejected_at", "ledger"]
    ] if found.tables[name].kind and not found.tables[other].kind %}
        {% do outstage.send("update " ~ run.state[name] ~ " set " ~ time ~ " = " ~ outstage.plus_seconds(time, 1)) %}
    {% endfor %}
    {# A location whose files are unknown could not be emptied for a new client, so it must not pass for ours. #}
    {% for name, other in [["locations", "files"], ["files", "locations"]] %}
        {% if found.tables[name].kind and not found.tables[other].kind %}
            {% do outstage.send(outstage.delete_where(run.state[name], "true")) %}
        {% endif %}
    {% endfor %}
    {% do outstage.create_state(found, found.tables | list) %}
    {# Nothing tells which descendants a workspace had. #}
    {% set hierarchies = outstage.segments_with(run, "hierarchy", true) %}
    {% if not found.tables.workspaces.kind %}
        {% do outstage.transaction(
            [outstage.republish_views(run.state).statement]
            + (outstage.taint_clients_rows(run, outstage.is_in("segment", hierarchies)) if hierarchies else [])
        ) %}
    {% endif %}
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

{% macro rebuild_objects(run, table, catalog) %}
    {% set versions = outstage.nested(outstage.known_versions(run.state.object_versions, run.state.workspace_tables)) %}
    {% set newest = outstage.newest_snapshots(versions, catalog, run.home[1]) %}
    {% set contents = outstage.store(run, "contents", outstage.empty_select(outstage.snapshot_content_columns())) %}
    {% for object in outstage.query(newest) %}
        {% set select = outstage.snapshot_contents(outstage.private_table(run, object.snapshot_name), object) %}
        {% do outstage.send(outstage.insert_select(contents, outstage.snapshot_content_columns(), select)) %}
    {% endfor %}
    {% set select = outstage.recovered_objects(contents, run.state.fields) %}
    {% do outstage.send(outstage.insert_select(table, outstage.state_columns("objects"), select)) %}
{% endmacro %}

{# A snapshot knows its columns, but not their roles or which are the key. The next load records those. #}
{% macro rebuild_fields(run, table, catalog) %}
    {% set rows = [] %}
    {% for object, fields in outstage.described_snapshots(run, catalog) %}
        {% for field in fields %}
            {% do rows.append([object.segment, object.table_name, loop.index, field.name, field.data_type]) %}
        {% endfor %}
    {% endfor %}
    {% set columns = {
        "segment": "text", "table_name": "text", "field_position": "integer", "field_name": "text", "data_type": "text"
    } %}
    {% do outstage.add_rows(run, table, columns, rows) %}
{% endmacro %}

{% macro rebuild_slices(run, table, catalog) %}
    {% for object, fields in outstage.described_snapshots(run, catalog) %}
        {% set select = outstage.slice_measures(
            outstage.private_table(run, object.snapshot_name), fields, object, run.now
        ) %}
        {% do outstage.send(outstage.insert_select(table, outstage.state_columns("slices"), select)) %}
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

{% macro rebuild_object_versions(run, table, catalog) %}
    {% set select = outstage.unlisted_versions(run.state.objects, run.state.workspace_tables, table) %}
    {% do outstage.send(outstage.insert_select(table, outstage.state_columns("object_versions"), select)) %}
{% endmacro %}

{# Only the settings can tell. #}
{% macro rebuild_providers(run, table, catalog) %}
    {% for name, dataset in run.settings.datasets.items() if dataset.deliver %}
        {% do outstage.send(outstage.insert_values(
            table, [dict(outstage.route_of(run, name), provider=outstage.provider_of(run, name))]
        )) %}
    {% endfor %}
{% endmacro %}

{# [object, its snapshot's published columns] for each object whose snapshot exists. #}
{% macro described_snapshots(run, catalog) %}
    {% set described = [] %}
    {% for object in outstage.query(
        outstage.stored_objects(run.state.objects, catalog, run.home[1])
    ) if object.has_snapshot %}
        {% do described.append([object, outstage.snapshot_fields(run, object.snapshot_name)]) %}
    {% endfor %}
    {{ return(described) }}
{% endmacro %}
