{{ outstage.state_table(
    columns={
        "code": "text",
        "subject": "text",
        "since": "timestamp",
        "cause": "text",
    },
    writer="distribute",
    since_format=3,
) }}
