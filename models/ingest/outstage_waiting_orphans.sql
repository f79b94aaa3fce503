{{ outstage.state_table(
    columns={
        "dataset": "text",
        "event_id": "text",
    },
    writer="ingest",
    is_disposable=true,
    since_format=2,
) }}
