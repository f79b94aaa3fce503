{{ outstage.overlap_problems(
    ref("step_registry"),
    ref("outstage_workspaces"),
    ref("input_stages"),
    ref("input_schemas"),
    ref("step_stage_objects"),
    "shops",
    ["unreadable"],
) }}
