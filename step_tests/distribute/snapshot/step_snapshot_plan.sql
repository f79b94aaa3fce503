{{ outstage.snapshot_plan(
    ref("step_stage_layouts"),
    ref("step_stored_objects"),
    ref("outstage_fields"),
    ref("step_field_changes"),
    "shops",
    ["shops", "banks"],
    ["out_reset"],
) }}
