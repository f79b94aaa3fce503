{{ outstage.returning_label_warning(ref("input_window_rows"), ref("step_labelled_texts"), "usage") }}
