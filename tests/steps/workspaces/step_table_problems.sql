{{ outstage.table_problems(ref("step_wanted_tables"), ref("outstage_workspace_tables")) }}
