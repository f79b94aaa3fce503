{{ outstage.erased_slices(
    ref("input_snapshot"), {"segment": "shops", "table_name": "orders", "object_name": "out_orders"}
) }}
