{{ outstage.changed_clients(
    ref("step_stage_rows"), ref("outstage_slices"), {"fields": [{"sql": "id", "data_type": "INTEGER"}]}, true
) }}
