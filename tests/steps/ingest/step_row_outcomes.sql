{{ outstage.row_outcomes(ref("step_identified_rows"), ref("step_duplicate_rows"), ref("step_matched_rows")) }}
