{{ outstage.unsettled_runs(ref("outstage_events"), ref("outstage_ledger")) }}
