{{ outstage.standing_entries(ref("step_registry"), ref("outstage_workspaces")) }}
