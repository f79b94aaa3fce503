{{ outstage.checked_rows(ref("input_window_rows")) }}
