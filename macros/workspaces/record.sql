{#
    Makes the state's workspaces and objects follow the settings, once in a command, and returns check_settings. That
    fixes every entitlement. It covers all segments, since they may share a snapshot, except those that cannot be
    trusted, and those that do not publish here: another target may share this state.
#}
{% macro record_settings(run) %}
    {% set checked = outstage.check_settings(run) %}
    {% if "is_recorded" in run.done %} {{ return(checked) }} {% endif %}
    {% set publishing, sound = outstage.segments_with(run, "publishes", true), [] %}
    {% for name in publishing if not checked[name].registry_problems %} {% do sound.append(name) %} {% endfor %}

    {% do outstage.upgrade_snapshots(run) %}
    {% do outstage.record_workspaces(run, sound) %}
    {% do outstage.record_objects(run, checked, publishing, sound) %}
    {% if (
        outstage.flattened(checked.values() | map(attribute="findings"))
        | selectattr("code", "eq", "model_is_workspace_table") | list
    ) %}
        {# Once the model has moved away, the rows that it left must be replaced. #}
        {% do outstage.send(
            outstage.update_listed(
                run.state.workspace_tables, outstage.built_relations(run), ["schema_name", "identifier"],
                {"is_pending": "true"}
            )
        ) %}
    {% endif %}
    {% do run.done.update(is_recorded=true) %}
    {{ return(checked) }}
{% endmacro %}

{% macro record_workspaces(run, sound_segments) %}
    {% set table, updated = run.state.workspaces, outstage.registered_columns() + ["is_retired"] %}
    {% set select = outstage.workspace_changes(
        outstage.registry_relation(run), table, sound_segments, run.settings.segments
    ) %}
    {% if outstage.has_rows(outstage.nested(select)) %}
        {% set changes = outstage.store(run, "workspace_changes", select) %}
        {% set new_rows %}
            select
                *,
                false as created_schema,
                {{ outstage.literal(run.state_location[0]) }} as state_database,
                {{ outstage.literal(run.state_location[1]) }} as state_schema
            from {{ changes }}
            where is_new
        {% endset %}
        {% do outstage.transaction([
            outstage.remember_changed_places(run, changes),
            outstage.update_listed(table, changes, ["schema_name"], outstage.taken_from("done", updated)),
            outstage.insert_select(table, outstage.state_columns("workspaces"), new_rows),
        ]) %}
        {% do outstage.read_catalog(run) if run.engine.schemas_per_catalog_read %}
    {% endif %}
{% endmacro %}

{# Even a segment that cannot be trusted gains its new objects, so that no snapshot loses what they will need. #}
{% macro record_objects(run, checked, publishing, sound) %}
    {% set state, segments, known, statements, new_rows = run.state, run.settings.segments, set([]), [], [] %}
    {% set trusted = [] %}
    {% for name in sound if not outstage.problems_among(checked[name].stage.findings) %}
        {% do trusted.append(name) %}
    {% endfor %}
    {% for object in outstage.read_store(run).objects %}
        {% do known.add((object.segment, object.table_name)) %}
        {% set name = object.segment in trusted and segments[object.segment].prefix ~ object.table_name %}
        {% set wanted = (
            {"is_retired": false, "object_name": name}
            if name and name in checked[object.segment].stage.objects
            else {"is_retired": true}
        ) %}
        {% if (name or object.segment not in segments) and dict(object, **wanted) != object %}
            {% do statements.append(outstage.update_where(state.objects, wanted, outstage.of_object(object))) %}
            {# Its kept snapshots follow a change of prefix. #}
            {% if not wanted.is_retired %}
                {% do statements.append(
                    outstage.update_where(state.object_versions, {"object_name": name}, outstage.of_object(object))
                ) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% for segment in publishing %}
        {% for object in checked[segment].stage.objects.values() if (segment, object.table_name) not in known %}
            {% do new_rows.append({
                "segment": segment,
                "table_name": object.table_name,
                "identifier": outstage.identifier_of(run, object),
                "object_name": object.object_name,
                "is_retired": false,
                "once_had_client_id": false,
            }) %}
        {% endfor %}
    {% endfor %}
    {% do outstage.change_store(
        run, statements + ([outstage.insert_values(state.objects, new_rows)] if new_rows else [])
    ) %}
{% endmacro %}

{# Notes which objects have a client column, even if they then fail, so that losing it is always noticed. #}
{% macro record_client_columns(run, segment, layouts, objects) %}
    {% set names = (
        objects | selectattr("segment", "eq", segment.name) | rejectattr("once_had_client_id")
        | map(attribute="object_name")
    ) %}
    {% set split = (
        layouts.values() | selectattr("has_client_id") | map(attribute="name") | select("in", names | list) | list
    ) %}
    {% set condition = (
        outstage.matching({"segment": segment.name}) ~ " and not is_retired and " ~ outstage.is_in("object_name", split)
    ) %}
    {% do outstage.change_store(
        run, [outstage.update_where(run.state.objects, {"once_had_client_id": true}, condition)] if split else []
    ) %}
{% endmacro %}

{# The statements that make outstage_fields list what these layouts publish. #}
{% macro record_fields(run, segment, layouts) %}
    {% set rows, columns = [], outstage.state_columns("fields") %}
    {% for layout in layouts %}
        {% set hidden = outstage.meant_fields(segment.hide.get(layout.name, [])) %}
        {% for field in layout.fields if field.folded not in hidden %}
            {% do rows.append([
                segment.name, layout.table_name, loop.index, field.name, field.source.name, field.role, field.data_type,
                field in layout.key_fields,
            ]) %}
        {% endfor %}
    {% endfor %}
    {% set of_layouts = (
        outstage.matching({"segment": segment.name}) ~ " and "
        ~ outstage.is_in("table_name", layouts | map(attribute="table_name"))
    ) %}
    {% set stored = outstage.fetch(
        "select " ~ columns | join(", ") ~ " from " ~ run.state.fields ~ " as fields where " ~ of_layouts
    ).rows %}
    {% if stored | map("list") | sort(attribute="1,2") == rows | sort(attribute="1,2") %} {{ return([]) }} {% endif %}
    {% set given = outstage.load_rows(run, "fields", columns, rows) %}
    {{ return([
        outstage.delete_where(run.state.fields, of_layouts),
        outstage.insert_select(run.state.fields, columns, "select * from " ~ given ~ " as given"),
    ]) }}
{% endmacro %}
