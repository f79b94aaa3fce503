{% set id = {"sql": "id", "data_type": "INTEGER", "kind": "integer", "source": {"name": "cp__id"}} %}
{% set note = {"sql": "note", "data_type": "VARCHAR", "kind": "text"} %}
{{ outstage.rebuilt_rows(
    ref("step_stage_rows"),
    {"rows": ref("input_snapshot")},
    {"load_mode": "upsert", "fields": [id, note], "key_fields": [id]},
) }}
