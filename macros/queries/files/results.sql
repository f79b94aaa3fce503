{# Adds the manifests to the run's results. `outcomes` has each location's bytes written, and its failure. #}
{% macro record_file_results(run, segment, wanted, outcomes, workspace_ids) %}
    {% set state = run.state %}
    {% set given = outstage.load_rows(
        run, "file_outcomes", {"location": "text", "byte_count": "integer", "failure": "text"}, outcomes
    ) %}
    {% set manifests = outstage.store(
        run,
        "manifest_results",
        outstage.manifest_results(wanted, state.locations, state.files, given, workspace_ids, run.id),
    ) %}
    {% set replaced = outstage.matching({"segment": segment.name, "table_name": outstage.manifest_name()}) ~ (
        " and schema_name in (select schema_name from " ~ manifests ~ ")" if workspace_ids else ""
    ) %}
    {% set failed = outstage.rows_where(state.load_results, outstage.matching({"run_id": run.id, "status": "Fail"})) %}
    {% set fresh = outstage.rows_where(
        manifests, "schema_name not in (select schema_name from " ~ failed ~ " as failed)"
    ) %}
    {% set statements = [
        outstage.delete_where(state.load_results, replaced),
        outstage.insert_select(
            state.load_results, outstage.state_columns("load_results"), "select * from " ~ manifests
        ),
        outstage.update_listed(state.locations, fresh, ["location"], {"loaded_at": outstage.literal(run.now)}),
    ] %}
    {% if segment.load_as == "none" %}
        {% do statements.append(outstage.update_listed(
            state.load_results,
            outstage.nested(outstage.file_table_results(state.load_results, manifests, state.files)),
            ["schema_name", "table_name"],
            outstage.taken_from("done", ["status", "message", "updated", "row_count"]),
        )) %}
    {% endif %}
    {% do outstage.transaction(statements) %}
{% endmacro %}

{# The statements that commit with the summary row. `reported` has its parts that are updated. #}
{% macro settle_files(run, reported) %}
    {% set manifests = outstage.rows_where(reported, outstage.matching({"table_name": outstage.manifest_name()})) %}
    {% set locations = outstage.rows_where(
        run.state.locations, "schema_name in (select schema_name from " ~ manifests ~ " as manifests)"
    ) %}
    {% set settled = {"has_unreported_change": "false"} %}
    {{ return([
        outstage.update_listed(run.state.files, locations, ["location"], settled),
        outstage.update_listed(run.state.locations, locations, ["location"], settled),
    ]) }}
{% endmacro %}
