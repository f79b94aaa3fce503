{{ outstage.empty_select(outstage.tally_columns()) }}
