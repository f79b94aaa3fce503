{{ outstage.wanted_tables(
    ref("outstage_workspaces"),
    outstage.no_descendants(),
    ref("outstage_objects"),
    ref("outstage_slices"),
    ref("outstage_workspace_tables"),
    ref("input_catalog"),
    outstage.no_rows(outstage.failure_columns()),
    {"name": "shops", "load_as": "table"},
    {"is_full": true, "workspaces": ["elm"]},
) }}
