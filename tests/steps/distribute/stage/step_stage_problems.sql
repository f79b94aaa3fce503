{{ outstage.stage_problems(
    ref("step_stage_objects"), {"name": "shops", "prefix": "out_", "has_summary_view": true}, ["db", "main"]
) }}
