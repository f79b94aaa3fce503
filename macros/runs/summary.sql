{#
    Appends the run's summary row, and returns it. `parts` is a list, or none for a segment's load results. What a
    success settles, such as the window, commits with the row.
#}
{% macro close_run(run, export_id, start_at, end_at, parts, ingested) %}
    {% set state = run.state %}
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
        {% do outstage.transaction(
            [outstage.insert_select(state.export_summary, row, summary) ~ is_open]
            + [outstage.delete_where(state.open_runs, this_run)]
            + (outstage.settle_ingestion(run, export_id, ingested) if ingested else [])
            + (outstage.settle_distribution(run) if parts is none else [])
        ) %}
    {% endif %}
    {% do outstage.drop_work_tables(run) %}
    {{ return(dict(row, files=fromjson(row.files))) }}
{% endmacro %}
