{{ outstage.prune_plan(ref("step_held_tables")) }}
