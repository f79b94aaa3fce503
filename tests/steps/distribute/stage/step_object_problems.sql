{{ outstage.object_problems(ref("step_stage_objects"), ref("input_read_errors")) }}
