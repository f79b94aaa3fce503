{{ outstage.read_ids(ref("step_identified_rows"), ref("input_kept_rows")) }}
