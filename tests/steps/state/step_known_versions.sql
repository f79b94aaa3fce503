{{ outstage.known_versions(ref("outstage_object_versions"), ref("outstage_workspace_tables")) }}
