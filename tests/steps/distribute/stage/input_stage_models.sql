{{ outstage.empty_select(outstage.stage_model_columns()) }}
