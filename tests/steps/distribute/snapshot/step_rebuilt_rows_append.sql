{% set fields = [
    {"name": "ID", "sql": "id", "data_type": "INTEGER"}, {"name": "note", "sql": "note", "data_type": "VARCHAR"}
] %}
{{ outstage.rebuilt_rows(
    ref("step_stage_rows"),
    {"rows": ref("input_snapshot"), "names": ["id"], "load_mode": "append"},
    {"load_mode": "append", "fields": fields},
) }}
