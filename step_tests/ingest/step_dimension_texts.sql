{{ outstage.dimension_texts(ref("step_checked_rows")) }}
