{{ outstage.skipped_samples(
    ref("step_checked_rows"),
    ref("step_duplicate_rows"),
    {"null_metric_type": 2, "duplicate": 1, "null_metric_value": 0},
) }}
