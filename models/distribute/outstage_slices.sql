{{ outstage.state_table(
    columns={
        "snapshot_name": "text",
        "shape_hash": "text",
        "client_id": "text",
        "row_count": "integer",
        "byte_count": "integer",
        "fingerprint": "text",
        "watermark": "timestamp",
        "stage_fingerprint": "text",
    },
    writer="distribute",
) }}
