{# Summary rows, less those dated after the clock. #}
{% macro summaries_until_now(run) %}
    {{ return(outstage.rows_where(run.state.export_summary, "start_at <= " ~ outstage.literal(run.now))) }}
{% endmacro %}

{% macro failing_now(run) %}
    {{ return(
        outstage.nested(outstage.failing_tables(run.state.load_results, run.state.workspaces, run.state.objects))
    ) }}
{% endmacro %}

{% macro locations_now(run) %}
    {% set writing = outstage.segments_with(run, "writes_files", true) %}
    {{ return(outstage.nested(outstage.location_freshness(run.state.locations, run.state.files, writing))) }}
{% endmacro %}

{% macro freshness_now(run) %}
    {% set state = run.state %}
    {% set tables = outstage.rows_where(
        state.workspace_tables, "not " ~ outstage.is_in("segment", outstage.segments_with(run, "load_as", "none"))
    ) %}
    {{ return(outstage.nested(outstage.workspace_freshness(
        state.workspaces, tables, state.objects, outstage.locations_now(run), outstage.failing_now(run)
    ))) }}
{% endmacro %}

{% macro api_lease_holder(run) %} {{ return(outstage.lease_holder(run)) }} {% endmacro %}

{% macro api_last_runs(run) %}
    {{ return(outstage.query(outstage.last_runs(outstage.summaries_until_now(run)))) }}
{% endmacro %}

{# `run_id` is the dataset's last run, or none. #}
{% macro api_dataset_health(run, name, run_id) %}
    {% set files %}
        select {{ outstage.json_text("files") }} as parts
        from {{ run.state.export_summary }} as summaries
        where run_id = {{ outstage.literal(run_id) }}
    {% endset %}
    {{ return({
        "parts": fromjson(outstage.query(files)[0].parts) if run_id else [],
        "events_orphaned": outstage.count_rows(run.state.orphaned_events, outstage.matching({"dataset": name})),
    }) }}
{% endmacro %}

{# A segment's parts run to megabytes, so this reads outstage_load_results, which has them as rows. #}
{% macro api_segment_health(run, name, run_id, failure_limit) %}
    {% set stalest = outstage.query(
        outstage.stalest_workspace(outstage.freshness_now(run), name)
    ) | first | default(none) %}
    {% set is_failing = stalest and stalest.failing_tables %}
    {% set warned = [] %}
    {% for row in outstage.query(
        outstage.latest_load_warnings(run.state.load_results, run.state.export_summary, name, run_id)
    ) %}
        {% do warned.append(
            {"warnings": fromjson(row.warnings), "warning_codes": fromjson(row.warning_codes or "[]")}
        ) %}
    {% endfor %}
    {{ return({
        "stalest": stalest,
        "failures": outstage.query(outstage.table_failures(outstage.failing_now(run), name, failure_limit))
        if is_failing
        else [],
        "warned": warned,
    }) }}
{% endmacro %}

{% macro api_files_health(run, name) %}
    {% set totals %}
        select
            count(changed_at) as location_count,
            cast(coalesce(sum(byte_count), 0) as bigint) as size_bytes,
            max(changed_at) as written_at
        from {{ outstage.locations_now(run) }} as locations
        where segment = {{ outstage.literal(name) }}
    {% endset %}
    {{ return(outstage.query(totals)[0]) }}
{% endmacro %}

{% macro api_first_run_start(run) %}
    {{ return(
        outstage.query(
            "select min(start_at) as start_at from " ~ outstage.summaries_until_now(run) ~ " as summaries"
        )[0].start_at
    ) }}
{% endmacro %}

{# Workspaces that need a look come first. #}
{% macro api_run_history(run, origin, seconds, failure_limit) %}
    {% set summaries = outstage.summaries_until_now(run) %}
    {% set workspaces %}
        select * from {{ outstage.freshness_now(run) }} as freshness
        order by segment, is_retired, failing_tables = 0, loaded_at nulls first, workspace_id
    {% endset %}
    {{ return({
        "runs": outstage.query(outstage.runs_by_period(summaries, origin, seconds)),
        "failures": outstage.query(outstage.recent_failures(summaries, failure_limit)),
        "workspaces": outstage.query(workspaces),
    }) }}
{% endmacro %}

{# With a `sample_limit`, it has samples of skipped rows too. #}
{% macro api_dataset_history(run, name, origin, seconds, sample_limit) %}
    {% set ingestions = outstage.store(
        run, "ingestions", outstage.ingestions(outstage.summaries_until_now(run), name)
    ) %}
    {% set history = {
        "rows": outstage.query(outstage.rows_by_period(ingestions, origin, seconds)),
        "skip_reasons": outstage.query(outstage.skip_reason_counts(ingestions)),
    } %}
    {% if sample_limit %}
        {% set skipped = outstage.rows_where(run.state.skipped_rows, "recorded_at <= " ~ outstage.literal(run.now)) %}
        {% do history.update(samples=outstage.query(outstage.latest_samples(skipped, name, sample_limit))) %}
    {% endif %}
    {{ return(history) }}
{% endmacro %}
