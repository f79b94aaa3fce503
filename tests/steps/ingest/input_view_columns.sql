{{ outstage.empty_select(outstage.view_column_columns()) }}
