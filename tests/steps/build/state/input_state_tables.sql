{{ outstage.empty_select(outstage.state_table_columns()) }}
