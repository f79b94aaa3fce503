{{ outstage.displaced_events(
    ref("step_orphan_standings"), ref("outstage_events"), ref("step_row_outcomes"), ref("step_dimension_sets")
) }}
