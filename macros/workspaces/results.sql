{# The warnings of a load, as a work table. `stage_warnings` is a list of findings. #}
{% macro gather_warnings(run, segment, registry, stage_warnings, findings, catalog, failures) %}
    {% set state, rows = run.state, [] %}
    {% for warning in stage_warnings %}
        {% do rows.append([warning.code, warning.subject, warning.message]) %}
    {% endfor %}
    {% set given = outstage.load_rows(
        run, "stage_warnings", {"code": "text", "subject": "text", "message": "text"}, rows
    ) %}
    {# Another segment may not have run since a client joined it. #}
    {% set unregistered = outstage.rows_where(
        outstage.nested(outstage.unregistered_clients(state.slices, state.objects, state.workspaces)),
        "client_id not in (select client_id from " ~ registry ~ " as registry where client_id is not null)",
    ) %}
    {# A workspace that has just changed plans may keep its location, once its new segment runs. #}
    {% set moving %}
        select locations.location
        from {{ state.locations }} as locations
        inner join {{ state.workspaces }} as workspaces on locations.schema_name = workspaces.schema_name
        where workspaces.awaits_history and workspaces.segment <> {{ outstage.literal(segment.name) }}
    {% endset %}
    {% set former_locations = outstage.rows_where(outstage.retired_now(run), "location not in (" ~ moving ~ ")") %}
    {% set rules = {
        "object": outstage.load_warnings(findings, unregistered, state.objects, failures, segment.name),
        "segment": outstage.segment_warnings(
            state.workspaces, state.objects, failures, segment.name, run.settings.segments | list
        ),
        "leftover": outstage.leftover_warnings(
            outstage.held_now(run, catalog), former_locations, segment.name, run.settings.segments | list
        ),
        "taint": outstage.taint_warnings(state.files, state.locations, segment.name),
        "stage": "select * from " ~ given ~ " as given",
    } %}
    {% if run.engine.schema_limit %}
        {% set schemas = outstage.nested(outstage.catalog_schemas(run.home[0])) %}
        {% do rules.update(schema=outstage.schema_warnings(schemas, run.engine.schema_limit, segment.name)) %}
    {% endif %}
    {{ return(outstage.store(run, "warnings", outstage.findings(rules))) }}
{% endmacro %}

{# A condition on outstage_load_results: the rows that a load of the whole segment replaces. #}
{% macro replaced_results(segment) %}
    {{ return(
        outstage.matching({"segment": segment.name})
        ~ (" and table_name <> " ~ outstage.literal(outstage.manifest_name()) if segment.writes_files else "")
    ) }}
{% endmacro %}

{#
    What each table now holds, and how its load went. A load `is_routine` if it has the same parts as the last one and
    nothing else to settle: its results are then rewritten in place, which needs no transaction.
#}
{% macro record_results(run, segment, tables, failures, warnings, is_narrowed, is_routine) %}
    {% set state, columns = run.state, outstage.state_columns("load_results") %}
    {% set published = outstage.rows_where(tables, "failure is null and load_as <> 'none'") %}
    {% set holdings = outstage.record_publishing(run, outstage.nested(outstage.unfailed_rows(published, failures))) %}
    {% set held = outstage.rows_where(state.workspace_tables, outstage.literal(segment.load_as != "none")) %}
    {% set results = outstage.load_results(tables, held, failures, warnings, run.id) %}
    {% if is_routine and not is_narrowed %}
        {% set keys = ["segment", "schema_name", "table_name"] %}
        {% set values = outstage.taken_from("done", columns | reject("in", keys)) %}
        {% do outstage.send_each(
            holdings + [outstage.update_listed(state.load_results, outstage.nested(results), keys, values)]
        ) %}
    {% else %}
        {% set narrowing = " and schema_name in (select schema_name from " ~ tables ~ ")" if is_narrowed else "" %}
        {% set of_others = outstage.keep_failure_of_others(run, segment, tables) if is_narrowed else [] %}
        {% do outstage.transaction(of_others + holdings + [
            outstage.settle_arrivals(run, segment, failures),
            outstage.delete_where(state.load_results, outstage.replaced_results(segment) ~ narrowing),
            outstage.insert_select(state.load_results, columns, results),
        ]) %}
    {% endif %}
{% endmacro %}

{% macro keep_failure_of_others(run, segment, tables) %}
    {% set state = run.state %}
    {% set unretried = outstage.store(run, "unretried_tables", outstage.unretried_tables(
        state.export_summary,
        state.load_results,
        state.workspaces,
        state.objects,
        state.workspace_tables,
        tables,
        segment.name,
    )) %}
    {{ return([
        outstage.delete_listed(state.load_results, unretried, ["schema_name", "table_name"]),
        outstage.insert_select(
            state.load_results, outstage.state_columns("load_results"), "select * from " ~ unretried
        ),
    ]) }}
{% endmacro %}

{# The statements that commit with a segment's summary row: its changes are now reported. #}
{% macro settle_distribution(run, segment) %}
    {% set reported = outstage.rows_where(
        run.state.load_results, outstage.matching({"run_id": run.id, "updated": true})
    ) %}
    {{ return(
        [outstage.update_held(run, reported, {"has_unreported_change": "false"})]
        + (outstage.settle_files(run, reported) if segment.writes_files else [])
    ) }}
{% endmacro %}
