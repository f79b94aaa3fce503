{{ outstage.compared_tables(
    ref("outstage_workspace_tables"), ref("step_compared_copies"), ref("outstage_workspaces"), ref("input_catalog"),
    [], ["shops"]
) }}
