{{ outstage.failing_tables(ref("outstage_load_results"), ref("outstage_workspaces"), ref("outstage_objects")) }}
