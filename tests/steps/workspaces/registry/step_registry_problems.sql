{{ outstage.registry_problems(
    ref("step_standing_entries"), ref("input_segments"), ref("input_lifecycle"), {"name_limit": 10}
) }}
