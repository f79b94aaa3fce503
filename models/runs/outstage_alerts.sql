{{ outstage.state_table(
    columns={
        "endpoint": "text",
        "export_id": "text",
        "kind": "text",
        "code": "text",
        "run_id": "text",
        "is_told": "boolean",
        "is_over": "boolean",
        "seen_at": "timestamp",
    },
    is_disposable=true,
    since_format=2,
) }}
