{{ outstage.state_table(
    columns={
        "account_id": "text",
        "export_id": "text",
        "run_id": "text",
        "total_count": "integer",
        "fail_count": "integer",
        "success_count": "integer",
        "status": "text",
        "start_at": "timestamp",
        "end_at": "timestamp",
        "message": "text",
        "files": "array",
    },
    writer="runner",
) }}
