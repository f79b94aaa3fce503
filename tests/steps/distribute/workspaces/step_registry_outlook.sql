{{ outstage.registry_outlook(ref("step_workspace_changes"), ref("outstage_files"), ref("input_schemas")) }}
