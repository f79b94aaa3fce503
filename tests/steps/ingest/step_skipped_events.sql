{{ outstage.skipped_events(
    ref("step_orphans"), ref("outstage_events"), ref("step_checked_rows"), ref("step_dimension_texts"),
    ref("step_dimension_sets")
) }}
