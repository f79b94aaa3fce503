{{ outstage.listed_objects(
    ref("step_stage_objects"),
    ref("input_stage_models"),
    outstage.given_values("object_name", ["out_days", "out_plans"]),
    "out_",
) }}
