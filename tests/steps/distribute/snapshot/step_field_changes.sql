{{ outstage.field_changes(ref("step_stage_fields"), ref("outstage_fields"), "shops") }}
