{{ outstage.rebuilt_rows(ref("step_stage_rows"), none, {"load_mode": "full"}) }}
