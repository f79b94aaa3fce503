{% set id = {"name": "id", "sql": "id", "data_type": "INTEGER", "kind": "integer", "source": {"name": "cp__id"} } %}
{% set note = {"name": "note", "sql": "note", "data_type": "VARCHAR", "kind": "text", "source": {"name": "a__note"} } %}
{% set layout = {"name": "out_t", "load_mode": "upsert", "fields": [id, note], "key_fields": [id]} %}
{{ outstage.altered_history(ref("input_snapshot"), [[note, dict(note, data_type="INTEGER", kind="integer")]], layout) }}
