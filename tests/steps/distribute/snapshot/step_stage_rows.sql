{{ outstage.stage_rows(ref("input_stage_table"), {
    "controls": {
        "x__client_id": {"sql": "x__client_id"},
        "x__timestamp": {"sql": "x__timestamp", "kind": "zoned_timestamp"},
        "x__deleted": {"sql": "x__deleted"},
    },
    "fields": [{"sql": "id", "source": {"sql": "cp__id"}}, {"sql": "note", "source": {"sql": "note"}}],
}) }}
