{{ outstage.lost_tables(ref("input_state_tables"), ref("input_catalog"), ref("step_active_writers"), "db.main") }}
