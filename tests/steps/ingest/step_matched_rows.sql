{{ outstage.matched_rows(ref("step_identified_rows"), ref("step_dimension_sets"), ref("outstage_events"), "usage") }}
