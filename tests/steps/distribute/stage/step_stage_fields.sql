{{ outstage.stage_fields(ref("input_stage_columns"), ref("input_grains")) }}
