{{ outstage.empty_select(outstage.kept_row_columns()) }}
