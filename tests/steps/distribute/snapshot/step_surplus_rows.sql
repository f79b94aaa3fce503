{{ outstage.surplus_rows(
    ref("step_recent_rows"), ref("input_snapshot"), [{"sql": "note", "data_type": "VARCHAR"}], by_time=false
) }}
