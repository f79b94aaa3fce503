{{ outstage.stage_objects(ref("input_catalog"), ref("input_stage_models"), "out_", ["out_state"]) }}
