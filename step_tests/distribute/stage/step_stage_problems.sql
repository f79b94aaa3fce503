{{ outstage.stage_problems(ref("step_stage_objects"), {"name": "shops", "prefix": "out_"}, ["db", "main"]) }}
