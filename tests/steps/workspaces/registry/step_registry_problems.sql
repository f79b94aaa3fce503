{{ outstage.registry_problems(
    ref("step_registry"), ref("input_segments"), ref("input_lifecycle"), {"name_limit": 10}
) }}
