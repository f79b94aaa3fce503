{{ outstage.empty_select(outstage.stop_columns()) }}
