{{ outstage.object_changes(ref("step_stage_objects"), ref("step_stage_layouts"), ref("outstage_objects"), "shops") }}
