{{ outstage.recovered_workspace_tables(
    ref("outstage_load_results"), ref("outstage_workspaces"), ref("outstage_objects"), ref("input_catalog")
) }}
