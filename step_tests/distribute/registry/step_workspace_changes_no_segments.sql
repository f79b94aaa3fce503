{{ outstage.workspace_changes(
    outstage.no_rows(outstage.registry_columns().entries), ref("outstage_workspaces"), none, [], []
) }}
