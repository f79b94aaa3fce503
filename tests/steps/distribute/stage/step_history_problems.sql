{{ outstage.history_problems(ref("step_snapshot_plan"), "shops") }}
