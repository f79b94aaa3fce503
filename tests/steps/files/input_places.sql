{{ outstage.empty_select(outstage.place_columns()) }}
