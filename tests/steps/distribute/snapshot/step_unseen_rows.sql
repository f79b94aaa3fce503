{{ outstage.unseen_rows(
    ref("step_recent_rows"), ref("input_snapshot"), {"fields": [{"sql": "note", "data_type": "VARCHAR"}]}
) }}
