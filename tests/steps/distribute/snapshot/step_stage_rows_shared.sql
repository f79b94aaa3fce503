{{ outstage.stage_rows(
    ref("input_stage_table"), {"controls": {}, "fields": [{"sql": "id", "source": {"sql": "cp__id"}}]}
) }}
