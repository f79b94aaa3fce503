{{ outstage.state_table(
    columns={
        "erased_at": "timestamp",
        "client_sha256": "text",
    },
    writer="distribute",
    since_format=3,
) }}
