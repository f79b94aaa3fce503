{{ outstage.unsplit_objects(ref("step_snapshot_plan"), ref("step_stage_fields"), {"name": "shops", "strict": false}) }}
