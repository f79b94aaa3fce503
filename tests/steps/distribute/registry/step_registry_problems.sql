{{ outstage.registry_problems(ref("step_registry"), ref("input_segments"), ref("input_lifecycle"), 10) }}
