{{ outstage.state_table(
    columns={
        "destination": "text",
        "dataset": "text",
        "provider": "text",
        "unanswered_at": "timestamp",
    },
    writer="runner",
    since_format=2,
) }}
