{{ outstage.workspace_changes(ref("step_registry"), ref("outstage_workspaces"), ["shops"], ["shops", "broken"]) }}
