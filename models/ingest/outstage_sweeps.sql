{{ outstage.state_table(
    columns={
        "dataset": "text",
        "covered_from": "timestamp",
        "swept_at": "timestamp",
        "owed_from": "timestamp",
        "history_until": "timestamp",
    },
    writer="ingest",
    is_disposable=true,
    since_format=3,
) }}
