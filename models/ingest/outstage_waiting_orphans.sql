{{ outstage.state_table(
    columns={
        "dataset": "text",
        "event_id": "text",
        "event_time": "timestamp",
    },
    writer="ingest",
    is_disposable=true,
    since_format=2,
) }}
