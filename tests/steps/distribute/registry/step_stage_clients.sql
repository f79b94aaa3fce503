{{ outstage.stage_clients(ref("step_registry"), ref("input_stages"), "shops") }}
