{{ outstage.kept_rows(ref("step_identified_rows"), ref("step_dimension_sets"), ref("step_duplicate_rows")) }}
