{{ outstage.state_table(
    columns={
        "segment": "text",
        "table_name": "text",
        "client_id": "text",
        "row_count": "integer",
        "byte_count": "integer",
        "fingerprint": "text",
        "watermark": "timestamp",
    },
    writer="distribute",
) }}
