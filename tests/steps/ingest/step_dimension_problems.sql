{{ outstage.dimension_problems(ref("step_dimension_sets"), ref("input_window_rows")) }}
