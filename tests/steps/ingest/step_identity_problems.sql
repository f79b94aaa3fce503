{{ outstage.identity_problems(
    ref("outstage_datasets"), ref("outstage_events"), {"name": "usage", "warehouse_source": "warehouse"}, "acme"
) }}
