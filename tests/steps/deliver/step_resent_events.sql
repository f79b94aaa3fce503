{{ outstage.resent_events(ref("step_stale_acknowledgements"), ref("outstage_ledger"), ref("outstage_events"), "hub") }}
