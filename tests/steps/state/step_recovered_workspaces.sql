{{ outstage.recovered_workspaces(ref("outstage_workspace_tables")) }}
