{{ outstage.refill_plan(ref("step_held_tables")) }}
