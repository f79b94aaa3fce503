{{ outstage.row_count_changes(
    ref("outstage_load_results"),
    ref("outstage_objects"),
    ref("outstage_row_counts"),
    "r2",
    modules.datetime.datetime(2026, 3, 5),
) }}
