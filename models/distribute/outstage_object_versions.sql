{{ outstage.state_table(
    columns={
        "segment": "text",
        "table_name": "text",
        "snapshot_name": "text",
    },
    writer="distribute",
    since_format=2,
) }}
