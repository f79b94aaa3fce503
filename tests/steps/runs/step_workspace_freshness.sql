{{ outstage.workspace_freshness(
    ref("outstage_workspaces"),
    ref("outstage_workspace_tables"),
    ref("outstage_objects"),
    ref("step_location_freshness"),
    ref("step_failing_tables"),
) }}
