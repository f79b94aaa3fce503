{{ outstage.unclaimed_tables(
    ref("outstage_workspaces"), ref("outstage_objects"), ref("outstage_workspace_tables"), ref("input_catalog")
) }}
