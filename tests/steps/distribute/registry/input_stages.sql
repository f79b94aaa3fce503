{{ outstage.empty_select(outstage.stage_location_columns()) }}
