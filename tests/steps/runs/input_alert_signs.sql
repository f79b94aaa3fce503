{{ outstage.empty_select(outstage.alert_sign_columns()) }}
