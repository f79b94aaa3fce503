{{ outstage.stale_acknowledgements(ref("outstage_ledger"), ref("outstage_events")) }}
