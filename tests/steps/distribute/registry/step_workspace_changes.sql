{{ outstage.workspace_changes(
    ref("step_registry"), ref("outstage_workspaces"), "shops", ["shops", "banks", "broken"], ["shops", "banks"]
) }}
