{% set id = {"name": "id", "sql": "id", "data_type": "INTEGER", "kind": "integer", "source": {"name": "cp__id"} } %}
{% set note = {"name": "note", "sql": "note", "data_type": "VARCHAR", "kind": "text", "source": {"name": "a__note"} } %}
{% set layout = {"name": "out_t", "load_mode": "upsert", "fields": [id, note], "key_fields": [id]} %}
{{ outstage.outranked_rows(ref("step_recent_rows"), ref("input_snapshot"), layout, "shops", modules.datetime.datetime(2026, 3, 3)) }}
