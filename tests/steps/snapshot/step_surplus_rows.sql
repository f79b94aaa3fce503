{{ outstage.surplus_rows(ref("input_snapshot"), ref("step_stage_rows"), [outstage.field("id", "BIGINT")], true) }}
