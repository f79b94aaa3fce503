{{ outstage.state_table(
    columns={
        "dataset": "text",
        "event_id": "text",
        "event_time": "timestamp",
        "found_at": "timestamp",
    },
    writer="ingest",
    is_disposable=true,
) }}
