{{ outstage.recent_rows(
    ref("step_stage_rows"),
    ref("outstage_slices"),
    {"load_mode": "upsert", "key_fields": [{"sql": "id", "source": {"name": "cp__id"}}]},
    60,
    modules.datetime.datetime(2026, 3, 6),
) }}
