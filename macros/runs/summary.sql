{# Funnel's columns. #}
{% macro summary_columns() %}
    {{ return({
        "account_id": "text",
        "export_id": "text",
        "run_id": "text",
        "total_count": "integer",
        "fail_count": "integer",
        "success_count": "integer",
        "status": "text",
        "start_at": "timestamp",
        "end_at": "timestamp",
        "message": "text",
        "files": "array",
    }) }}
{% endmacro %}

{# A workspace's own summary is a view. In outstage_workspace_tables, its source stands in place of a snapshot. #}
{% macro summary_view() %}
    {% set name = "export_summary" %}
    {{ return({"table_name": name, "identifier": outstage.stored_name(name), "source": outstage.summary_source()}) }}
{% endmacro %}

{% macro summary_source() %} {{ return("outstage_workspace_summaries") }} {% endmacro %}

{#
    Appends the run's summary row, and returns it. `parts` is a list, or none for a segment's load results. What a
    success settles, such as the window, commits with the row, and so do the workspaces' own rows if the state is sound.
#}
{% macro close_run(run, export_id, start_at, end_at, parts, ingested, is_state_sound) %}
    {% set state, segment = run.state, run.settings.segments.get(export_id) %}
    {% set header = {
        "account_id": run.settings.account_id,
        "export_id": export_id,
        "run_id": run.id,
        "start_at": start_at,
        "end_at": end_at,
    } %}
    {% set all_parts = (
        outstage.workspace_parts(state.load_results, run.id) if parts is none else outstage.given_parts(parts)
    ) %}
    {% set summary = outstage.summary_row(outstage.nested(all_parts), header) %}
    {% set row = outstage.query(summary)[0] %}

    {% if not run.dry_run %}
        {% set this_run = outstage.matching({"run_id": run.id}) %}
        {# A run that lost its lease may have been closed by the run that took over. #}
        {% set is_open = " where exists (select 1 from " ~ state.open_runs ~ " where " ~ this_run ~ ")" %}
        {% set appends = [outstage.insert_select(state.export_summary, row, summary) ~ is_open] %}
        {% if segment and segment.publishes and segment.has_summary_view and is_state_sound %}
            {% set own_rows = outstage.workspace_summaries(
                state.load_results, state.workspaces, header, is_failed_whole=parts is not none
            ) %}
            {% set columns = outstage.state_columns("workspace_summaries") %}
            {% do appends.append(outstage.insert_select(state.workspace_summaries, columns, own_rows) ~ is_open) %}
        {% endif %}
        {% do outstage.transaction(
            appends
            + [outstage.delete_where(state.open_runs, this_run)]
            + (outstage.settle_ingestion(run, export_id, ingested) if ingested else [])
            + (outstage.settle_distribution(run, segment) + outstage.record_row_counts(run) if parts is none else [])
        ) %}
    {% endif %}
    {% do outstage.drop_work_tables(run) %}
    {{ return(dict(row, files=fromjson(row.files))) }}
{% endmacro %}
