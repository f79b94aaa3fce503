{{ outstage.mistaken_numbers(ref("input_snapshot"), ref("step_registry"), "shops") }}
