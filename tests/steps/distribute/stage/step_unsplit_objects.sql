{{ outstage.unsplit_objects(
    ref("step_snapshot_plan"),
    ref("step_stage_fields"),
    outstage.given_values("client_id", ["elm", "oak"]),
    {"name": "shops", "strict": false},
) }}
