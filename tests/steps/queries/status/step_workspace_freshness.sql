{{ outstage.workspace_freshness(
    ref("outstage_workspaces"), ref("outstage_workspace_tables"), ref("outstage_objects"), ref("input_locations"),
    ref("step_failing_tables")
) }}
