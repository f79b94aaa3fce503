{{ outstage.summary_row(ref("input_parts"), {
    "account_id": "acme",
    "export_id": "usage",
    "run_id": "r1",
    "start_at": modules.datetime.datetime(2026, 3, 5),
    "end_at": modules.datetime.datetime(2026, 3, 6),
}) }}
