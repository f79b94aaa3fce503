{{ outstage.state_table(
    columns={
        "code": "text",
        "subject": "text",
        "since": "timestamp",
    },
    writer="distribute",
    since_format=3,
) }}
