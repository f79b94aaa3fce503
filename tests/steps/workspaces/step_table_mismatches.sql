{{ outstage.table_mismatches(ref("step_entitlements"), ref("input_scanned_tables")) }}
