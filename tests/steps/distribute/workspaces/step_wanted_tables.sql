{{ outstage.wanted_tables(
    ref("outstage_workspaces"),
    outstage.no_descendants(),
    ref("outstage_objects"),
    ref("outstage_slices"),
    ref("outstage_workspace_tables"),
    ref("input_catalog"),
    ref("input_failures"),
    {"name": "shops", "load_as": "table"},
    {"is_full": false, "workspaces": []},
) }}
