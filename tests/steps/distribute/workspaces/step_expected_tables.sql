{{ outstage.expected_tables(
    outstage.nested(
        outstage.workspace_slices(
            ref("outstage_workspaces"), outstage.no_descendants(), ref("outstage_objects"), ref("outstage_slices")
        )
    ),
    outstage.no_descendants(),
    ref("input_catalog"),
    ref("input_snapshot"),
    {"segment": "shops", "table_name": "orders"},
    [{"sql": "note", "data_type": "VARCHAR"}],
) }}
