{{ outstage.table_health(
    ref("outstage_workspaces"), ref("outstage_workspace_tables"), ref("input_listed_tables"),
    ref("outstage_objects"), ref("step_failing_tables")
) }}
