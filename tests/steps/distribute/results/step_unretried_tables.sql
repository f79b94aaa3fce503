{{ outstage.unretried_tables(
    ref("export_summary"),
    ref("outstage_load_results"),
    ref("outstage_workspaces"),
    ref("outstage_objects"),
    ref("outstage_workspace_tables"),
    ref("step_wanted_tables"),
    "shops",
) }}
