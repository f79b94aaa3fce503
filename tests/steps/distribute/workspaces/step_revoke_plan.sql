{{ outstage.revoke_plan(ref("step_held_tables")) }}
