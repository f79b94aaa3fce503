{{ outstage.snapshot_plan(
    ref("step_stage_layouts"),
    ref("step_stored_objects"),
    ref("outstage_fields"),
    ref("step_field_changes"),
    outstage.given_values("client_id", ["elm", "oak"]),
    {"name": "shops", "global_keys": ["out_global"]},
    ["shops", "banks"],
    ["out_reset"],
) }}
