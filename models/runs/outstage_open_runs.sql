{{ outstage.state_table(
    columns={
        "run_id": "text",
        "export_id": "text",
        "start_at": "timestamp",
        "holder": "text",
    },
    writer="runner",
    is_disposable=true,
) }}
