{{ outstage.origin_rows(
    ref("input_tenants"),
    ["workspace_id", "client_id", "reader_role"],
    {"workspace_id": "tenant", "client_id": "client"},
) }}
