{{ outstage.empty_select(outstage.stage_column_columns()) }}
