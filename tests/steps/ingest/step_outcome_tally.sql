{{ outstage.outcome_tally(ref("step_row_outcomes"), ref("step_checked_rows"), ref("step_orphan_fates")) }}
