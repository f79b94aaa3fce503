{{ outstage.recovered_workspace_tables(
    ref("outstage_load_results"),
    ref("outstage_workspaces"),
    ref("outstage_objects"),
    ref("outstage_workspace_summaries"),
    ref("input_catalog"),
) }}
