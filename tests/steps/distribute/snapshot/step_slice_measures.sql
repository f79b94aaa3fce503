{{ outstage.slice_measures(
    ref("input_snapshot"),
    [
        {"sql": "id", "data_type": "INTEGER", "kind": "integer"},
        {"sql": "note", "data_type": "VARCHAR", "kind": "text"},
        {"sql": "tags", "data_type": "JSON", "kind": "object"},
    ],
    {"segment": "shops", "table_name": "orders"},
    modules.datetime.datetime(2026, 3, 6),
) }}
