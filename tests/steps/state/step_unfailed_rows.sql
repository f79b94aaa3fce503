{{ outstage.unfailed_rows(ref("outstage_workspace_tables"), ref("input_failures")) }}
