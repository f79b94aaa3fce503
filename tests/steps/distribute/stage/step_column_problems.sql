{{ outstage.column_problems(ref("step_stage_fields"), ref("input_grains")) }}
