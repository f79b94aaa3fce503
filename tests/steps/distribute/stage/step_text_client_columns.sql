{{ outstage.text_client_columns(ref("step_stage_objects"), ref("step_stage_fields")) }}
