{{ outstage.handover_plan(ref("step_held_tables"), "shops") }}
