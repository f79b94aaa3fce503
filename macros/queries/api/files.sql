{# The selects and writes under runner/outstage/copies, which decides in what order a sink is told what. #}
{# Each workspace's files_url and files_format as given, with its owner, and the segments whose registries are sound. #}
{% macro api_given_places(run) %}
    {% set checked, owners, places = outstage.check_settings(run), {}, [] %}
    {% set trusted = checked | dictsort | rejectattr("1.registry_problems") | map("first") | list %}
    {% set select = (
        "select workspace_id, schema_name, client_id from " ~ outstage.registry_relation(run) ~ " as registry where "
        ~ outstage.is_in("segment", trusted)
    ) %}
    {% for owner in outstage.query(select) %} {% do owners.update({owner["workspace_id"]: owner}) %} {% endfor %}
    {% for place in outstage.read_registries(run).places if place["segment"] in trusted %}
        {% do places.append(dict(place, **owners[place["workspace_id"]])) %}
    {% endfor %}
    {{ return({"places": places, "trusted": trusted}) }}
{% endmacro %}

{% macro api_locations(run) %}
    {{ return(
        outstage.query(
            "select " ~ outstage.state_columns("locations") | join(", ") ~ " from " ~ run.state.locations
            ~ " as locations"
        )
    ) }}
{% endmacro %}

{% macro api_former_locations(run, choice) %}
    {% set chosen = outstage.rows_where(outstage.former_locations(run), outstage.is_chosen(choice)) %}
    {{ return(outstage.fetch("select location from " ~ chosen ~ " as former").rows | map("first") | sort) }}
{% endmacro %}

{# The rows of outstage_files, each followed by how it compares with its entitlement, and what it may keep. #}
{% macro api_files(run) %}
    {% set select %}
        select
            stored.{{ outstage.state_columns("files") | join(", stored.") }},
            coalesce(copies.is_narrowed, false) as is_narrowed,
            coalesce(copies.is_retired, false) as is_retired,
            {% for column in outstage.entitlement_columns() %}
                copies.{{ column }} as kept_{{ column }}{{ "," if not loop.last }}
            {% endfor %}
        from {{ run.state.files }} as stored
        left join {{ outstage.copies_now(run) }} as copies on {{ outstage.copy_ids("stored").files }} = copies.copy_id
        where stored.path is not null
    {% endset %}
    {{ return(outstage.fetch(select).rows) }}
{% endmacro %}

{% macro entitlement_columns() %}
    {{ return(["snapshot_name", "slice_ids", "field_names", "erasures", "fingerprint", "row_count", "byte_count"]) }}
{% endmacro %}

{# Each table of a sync, with whether its snapshot is_loaded, and its entitlement. #}
{% macro api_entitlements(run, tables) %}
    {{ return(
        outstage.fetch(
            "select schema_name, table_name, is_loaded, {} from {} as tables where object_name is not null".format(
                outstage.entitlement_columns() | join(", "), tables
            )
        ).rows
    ) }}
{% endmacro %}

{# These locations are about to leave their clients. Another that gets one must wait until that is accepted. #}
{% macro api_remember_clients(run, locations) %}
    {% set names = outstage.load_rows(run, "passing", {"location": "text"}, locations | batch(1) | list) %}
    {% set passing = outstage.places(
        none, outstage.rows_where(run.state.locations, "location in (select location from " ~ names ~ " as passing)")
    ) %}
    {% do outstage.send(outstage.remember_clients(run, passing, passing, passing)) %}
{% endmacro %}

{# Replaces all that the state says of the named locations. Rows are lists in the order of their table's columns. #}
{% macro api_save_locations(run, names, locations, files) %}
    {% set listed, statements = outstage.load_rows(run, "saved", {"location": "text"}, names | batch(1) | list), [] %}
    {% for name, rows in {"locations": locations, "files": files}.items() %}
        {% set columns = outstage.state_columns(name) %}
        {% set given = outstage.load_rows(run, "saved_" ~ name, columns, rows) %}
        {% do statements.append(outstage.delete_listed(run.state[name], listed, ["location"])) %}
        {% do statements.append(
            outstage.insert_select(run.state[name], columns, "select * from " ~ given ~ " as given")
        ) %}
    {% endfor %}
    {% do outstage.transaction(statements) %}
{% endmacro %}

{#
    The rows of some copies of one snapshot, each given as its slice IDs. On DuckDB it has their `selects`, to run in
    the warehouse itself. Elsewhere it has the `columns`, and an `unload` statement or else a `cursor`, whose rows start
    with their copy's number.
#}
{% macro api_read_copies(run, snapshot_name, field_names, copies) %}
    {% set snapshot, selects, slices = outstage.private_table(run, snapshot_name), [], [] %}
    {% set columns = outstage.fetched_columns(
        outstage.fields_of(outstage.read_store(run).snapshots[snapshot_name], field_names)
    ) %}
    {% for ids in copies %}
        {% if columns %} {% do slices.extend(zip([loop.index0] * ids | length, ids) | map("list")) %}
        {% else %} {% do selects.append(outstage.visible_rows(snapshot, field_names, ids)) %}
        {% endif %}
    {% endfor %}
    {% if not columns %} {{ return({"selects": selects}) }} {% endif %}
    {% set given = outstage.load_rows(run, "read_slices", {"copy_number": "integer", "slice_id": "text"}, slices) %}
    {% set select = outstage.visible_slices(snapshot, given, columns | map(attribute="sql")) %}
    {% set unload = outstage.unload_statement(select, columns | length) %}
    {{ return(
        {"columns": columns, "unload": unload} if unload else {"columns": columns, "cursor": outstage.send(select)}
    ) }}
{% endmacro %}

{# Adds each manifest's row to the run's results. Under load_as: none, its tables' rows say how their files fared. #}
{% macro api_record_file_results(run, name, results, is_partial) %}
    {% set state = run.state %}
    {% set given = outstage.load_rows(run, "file_results", {
        "location": "text", "workspace_id": "text", "schema_name": "text", "table_name": "text", "message": "text",
        "updated": "boolean", "row_count": "integer", "byte_count": "integer", "follows_tables": "boolean",
    }, results) %}
    {% set manifests = outstage.rows_where(given, "table_name = 'manifest.json'") %}
    {% set of_run = outstage.matching({"stored.run_id": run.id}) %}
    {% set rows %}
        select
            manifests.*, {{ outstage.literal(run.id) }} as run_id, {{ outstage.literal(name) }} as segment,
            case when message is null then 'Success' else 'Fail' end as status, '[]' as warnings, causes.code
        from {{ manifests }} as manifests
        left join (
            select schema_name, min(code) as code from {{ state.load_results }} as stored where {{ of_run }} group by 1
        ) as causes on manifests.schema_name = causes.schema_name and follows_tables
    {% endset %}
    {% set failed = (
        "select schema_name from " ~ state.load_results ~ " as stored where status = 'Fail' and " ~ of_run
    ) %}
    {% set message = "coalesce(stored.message, done.message)" %}
    {% do outstage.transaction([
        outstage.delete_where(
            state.load_results,
            outstage.matching({"segment": name, "table_name": "manifest.json"})
            ~ (" and schema_name in (select schema_name from " ~ manifests ~ " as manifests)" if is_partial),
        ),
        outstage.update_listed(
            state.load_results,
            given,
            ["schema_name", "table_name"],
            dict(
                outstage.taken_from("done", ["updated", "row_count"]),
                message=message,
                status="case when " ~ message ~ " is null then 'Success' else 'Fail' end",
            ),
        )
        ~ " and " ~ of_run,
        outstage.insert_select(
            state.load_results,
            outstage.state_columns("load_results") | reject("in", ["warning_codes", "subject"]) | list,
            rows,
        ),
        outstage.update_listed(
            state.locations,
            outstage.rows_where(manifests, "schema_name not in (" ~ failed ~ ")"),
            ["location"],
            {"loaded_at": outstage.literal(run.now)},
        ),
    ]) %}
{% endmacro %}
