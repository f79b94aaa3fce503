{{ outstage.preserve_plan(ref("step_held_tables")) }}
