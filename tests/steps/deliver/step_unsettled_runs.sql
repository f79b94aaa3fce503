{% set replies = "select dataset, event_run_id, acknowledged_at as replied_at from " ~ ref("outstage_ledger") %}
{{ outstage.unsettled_runs(
    ref("outstage_events"), outstage.nested(replies), ref("export_summary"), ref("outstage_open_runs")
) }}
