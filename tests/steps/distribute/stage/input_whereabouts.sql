{{ outstage.empty_select(outstage.whereabouts_columns()) }}
