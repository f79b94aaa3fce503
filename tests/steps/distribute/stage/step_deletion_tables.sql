{{ outstage.deletion_tables(ref("step_stage_objects"), ref("step_stage_objects"), {"name": "shops", "strict": false}) }}
