{{ outstage.workspace_mismatches(ref("step_expected_tables"), ref("input_scanned_tables")) }}
