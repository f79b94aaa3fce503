{% set id = {"name": "id", "sql": "id", "data_type": "INTEGER", "kind": "integer", "source": {"name": "cp__id"} } %}
{% set note = {"name": "note", "sql": "note", "data_type": "VARCHAR", "kind": "text", "source": {"name": "a__note"} } %}
{% set layout = {"name": "out_t", "load_mode": "upsert", "fields": [id, note], "key_fields": [id]} %}
{{ outstage.rows_of_keys(ref("input_snapshot"), ref("step_recent_rows"), layout) }}
