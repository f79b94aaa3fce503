{{ outstage.object_warnings(ref("step_snapshot_plan"), ref("step_field_changes")) }}
