{{ outstage.state_table(
    columns={
        "destination": "text",
        "dataset": "text",
        "event_id": "text",
        "event_run_id": "text",
        "reason": "text",
        "rejected_at": "timestamp",
    },
    writer="runner",
) }}
