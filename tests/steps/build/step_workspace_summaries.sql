{{ outstage.workspace_summaries(ref("outstage_load_results"), ref("outstage_workspaces"), {
    "account_id": "acme",
    "export_id": "shops",
    "run_id": "r1",
    "start_at": modules.datetime.datetime(2026, 3, 5),
    "end_at": modules.datetime.datetime(2026, 3, 6),
}, false) }}
