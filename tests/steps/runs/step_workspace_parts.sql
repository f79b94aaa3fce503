{{ outstage.workspace_parts(ref("outstage_load_results"), "r2") }}
