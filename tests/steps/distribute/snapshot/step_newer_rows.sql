{% set id = {"sql": "id", "data_type": "INTEGER", "kind": "integer"} %}
{% set note = {"sql": "note", "data_type": "VARCHAR", "kind": "text"} %}
{{ outstage.newer_rows(ref("step_recent_rows"), ref("input_snapshot"), {"fields": [id, note], "key_fields": [id]}) }}
