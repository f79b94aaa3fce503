{{ outstage.numbered_rows(
    ref("step_stage_rows"), ref("input_snapshot"), {"fields": [outstage.field("id", "BIGINT")]}, part_size=2
) }}
