{{ outstage.rows_of_clients(ref("step_stage_rows"), ref("step_changed_clients")) }}
