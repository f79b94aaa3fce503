{{ outstage.expected_tables(
    ref("outstage_workspaces"),
    ref("outstage_objects"),
    ref("input_catalog"),
    ref("input_snapshot"),
    {"segment": "shops", "table_name": "orders"},
    [{"sql": "note", "data_type": "VARCHAR"}],
) }}
