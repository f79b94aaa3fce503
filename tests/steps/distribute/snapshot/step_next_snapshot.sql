{{ outstage.next_snapshot(ref("outstage_object_versions"), ref("input_catalog"), "main", "orders_v", 2) }}
