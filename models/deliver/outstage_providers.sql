{{ outstage.state_table(
    columns={
        "destination": "text",
        "dataset": "text",
        "provider": "text",
    },
    writer="runner",
    since_format=2,
) }}
