{{ outstage.state_table(
    columns={
        "dataset": "text",
        "gap_start": "timestamp",
        "gap_end": "timestamp",
    },
    writer="runner",
) }}
