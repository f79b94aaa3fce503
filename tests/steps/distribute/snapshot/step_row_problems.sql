{{ outstage.row_problems(
    ref("step_stage_rows"),
    {"name": "out_orders", "load_mode": "upsert", "key_fields": [{"sql": "id", "source": {"name": "cp__id"}}]},
) }}
