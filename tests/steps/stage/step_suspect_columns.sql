{{ outstage.suspect_columns(ref("input_stage_columns")) }}
