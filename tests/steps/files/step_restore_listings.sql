{{ outstage.restore_listings(ref("step_offered_tables"), ref("outstage_files")) }}
