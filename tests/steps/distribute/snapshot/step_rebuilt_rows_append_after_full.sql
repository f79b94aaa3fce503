{{ outstage.rebuilt_rows(
    ref("step_stage_rows"),
    {"rows": ref("input_snapshot"), "names": ["id"], "load_mode": "full"},
    {"load_mode": "append", "fields": [{"name": "id", "sql": "id", "data_type": "INTEGER"}]},
) }}
