{{ outstage.dataset_signs(
    {
        "datasets": ref("outstage_datasets"),
        "events": ref("outstage_events"),
        "skipped_rows": ref("outstage_skipped_rows"),
        "orphaned_events": ref("outstage_orphaned_events"),
        "waiting_orphans": ref("outstage_waiting_orphans"),
    },
    {"name": "usage", "warehouse_source": "warehouse", "orphans": "delete"},
    "acme",
    ["usage", "other"],
    {"start": modules.datetime.datetime(2026, 3, 1)},
    modules.datetime.datetime(2026, 2, 1),
) }}
