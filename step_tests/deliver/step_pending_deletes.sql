{{ outstage.pending_deletes(
    ref("outstage_ledger"), ref("outstage_events"), {"dataset": "usage", "destination": "hub"}
) }}
