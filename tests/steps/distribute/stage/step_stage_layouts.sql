{{ outstage.stage_layouts(ref("step_stage_fields"), ["out_days"]) }}
