{{ outstage.column_doubts(ref("step_stage_fields"), ref("step_stage_layouts")) }}
