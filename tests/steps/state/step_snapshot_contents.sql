{{ outstage.snapshot_contents(
    ref("input_snapshot"), {"segment": "shops", "table_name": "orders", "snapshot_name": "orders_v2", "snapshot_version": 2}
) }}
