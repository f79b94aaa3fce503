{{ outstage.held_tables(
    ref("outstage_workspace_tables"),
    ref("outstage_workspaces"),
    outstage.no_descendants(),
    ref("outstage_objects"),
    ref("input_catalog"),
    "main",
    {"schemaless": ["by_file"], "summarised": ["shops"]},
) }}
