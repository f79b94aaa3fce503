{{ outstage.active_writers({
    "events": {"kind": "table", "writer": "ingest", "relation": ref("outstage_events")},
    "load_results": {"kind": "table", "writer": "distribute", "relation": ref("outstage_load_results")},
    "lease": {"kind": "table", "writer": none, "relation": "never_read"},
    "ledger": {"kind": none, "writer": "runner", "relation": "never_read"},
}) }}
