{{ outstage.delivery_backlog(
    ref("step_pending_events"),
    ref("step_pending_deletes"),
    ref("outstage_ledger"),
    ref("outstage_rejected_events"),
    ref("step_row_outcomes"),
    {"dataset": "usage", "destination": "hub"},
) }}
