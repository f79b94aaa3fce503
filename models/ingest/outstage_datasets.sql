{{ outstage.state_table(
    columns={
        "dataset": "text",
        "account_id": "text",
        "warehouse_source": "text",
        "has_unreported_change": "boolean",
    },
    writer="ingest",
) }}
