{{ outstage.stage_warnings(
    ref("step_stage_objects"),
    ref("input_stage_models"),
    outstage.given_values("object_name", ["out_orders", "out_calender", "out_calender"]),
    {"name": "shops", "prefix": "out_"},
    ["db", "main"],
) }}
