{{ outstage.held_tables(
    ref("outstage_workspace_tables"),
    ref("outstage_workspaces"),
    ref("outstage_objects"),
    ref("input_catalog"),
    "main",
    {"schemaless": ["by_file"], "summarised": ["shops"]},
) }}
