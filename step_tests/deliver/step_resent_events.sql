{{ outstage.resent_events(ref("outstage_ledger"), ref("outstage_events"), "hub") }}
