{{ outstage.state_table(
    columns={
        "dataset": "text",
        "run_id": "text",
        "started_at": "timestamp",
        "window_start": "timestamp",
    },
    writer="runner",
) }}
