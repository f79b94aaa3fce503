{{ outstage.state_table(
    columns={
        "run_id": "text",
        "parts": "text",
    },
    writer="ingest",
    is_disposable=true,
    since_format=3,
) }}
