{{ outstage.reshaped_history(
    ref("input_snapshot"),
    [
        {"name": "id", "data_type": "INTEGER"},
        {"name": "note", "data_type": "VARCHAR"},
        {"name": "size", "data_type": "INTEGER"},
    ],
    {"fields": [
        {"name": "NOTE", "sql": "NOTE", "data_type": "VARCHAR", "kind": "text"},
        {"name": "id", "sql": "id", "data_type": "DECIMAL(9,2)", "kind": "number"},
        {"name": "day", "sql": "day", "data_type": "DATE", "kind": "timestamp"},
    ]},
) }}
