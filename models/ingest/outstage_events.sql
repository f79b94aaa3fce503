{{ outstage.depends_on_settings("outstage_datasets") }}
{{ outstage.depends_on([
    "outstage_datasets",
    "outstage_skipped_rows",
    "outstage_orphaned_events",
    "outstage_waiting_orphans",
    "outstage_sweeps",
    "outstage_windows",
    "outstage_ingest_results",
    "outstage_ledger",
    "outstage_providers",
    "outstage_rejected_events",
    "outstage_lease",
]) }}
{{ outstage.state_table(
    columns=outstage.event_columns(),
    writer="ingest",
    hash_columns=["event_id"],
    sought_by=["event_time"],
    job="ingest_in_build",
) }}
