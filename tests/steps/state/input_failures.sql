{{ outstage.empty_select(outstage.failure_columns()) }}
