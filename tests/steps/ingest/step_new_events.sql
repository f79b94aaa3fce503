{{ outstage.new_events(
    ref("step_row_outcomes"), ref("step_dimension_sets"), "usage", "r1", modules.datetime.datetime(2026, 3, 6)
) }}
