{{ outstage.known_schemas(ref("outstage_workspaces"), ref("outstage_workspace_tables")) }}
