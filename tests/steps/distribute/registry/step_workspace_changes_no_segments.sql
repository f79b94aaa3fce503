{{ outstage.workspace_changes(
    outstage.empty_registry(), ref("outstage_workspaces"), none, [], []
) }}
