{{ outstage.row_count_trends(ref("outstage_row_counts"), modules.datetime.datetime(2026, 3, 1), 86400) }}
