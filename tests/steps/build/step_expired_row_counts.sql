{{ outstage.expired_row_counts(
    ref("outstage_row_counts"), modules.datetime.datetime(2026, 2, 1), modules.datetime.datetime(2026, 3, 3)
) }}
