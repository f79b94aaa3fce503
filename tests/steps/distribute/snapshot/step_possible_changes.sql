{% set id = {"sql": "id", "data_type": "INTEGER", "kind": "integer"} %}
{% set note = {"sql": "note", "data_type": "VARCHAR", "kind": "text"} %}
{{ outstage.possible_changes(
    ref("step_recent_rows"),
    ref("input_snapshot"),
    {"load_mode": "upsert", "fields": [id, note], "key_fields": [id]},
    modules.datetime.datetime(2026, 3, 5),
    modules.datetime.datetime(2026, 3, 6),
) }}
