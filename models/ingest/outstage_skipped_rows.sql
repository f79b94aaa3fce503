{{ outstage.state_table(
    columns={
        "run_id": "text",
        "dataset": "text",
        "reason": "text",
        "event_time": "timestamp",
        "metric_type": "text",
        "metric_value": "double",
        "event_id": "text",
        "labels": "text",
        "project_labels": "text",
        "system_labels": "text",
        "fixed_dimensions": "text",
        "recorded_at": "timestamp",
    },
    writer="ingest",
    is_disposable=true,
) }}
