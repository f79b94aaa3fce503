{{ outstage.duplicate_rows(ref("step_identified_rows"), ref("input_window_rows"), ref("step_dimension_sets")) }}
