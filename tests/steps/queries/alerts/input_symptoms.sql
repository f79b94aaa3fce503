{{ outstage.empty_select(outstage.symptom_columns()) }}
