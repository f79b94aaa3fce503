{{ outstage.pending_events(
    ref("outstage_events"),
    ref("outstage_ledger"),
    ref("outstage_rejected_events"),
    {"dataset": "usage", "destination": "hub"},
) }}
