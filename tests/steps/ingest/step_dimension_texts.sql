{{ outstage.dimension_texts(outstage.rows_where(ref("step_checked_rows"), "skip_reason is null")) }}
