{% set id, note = outstage.field("id", "BIGINT"), outstage.field("note", "VARCHAR") %}
{% set layout = {"fields": [id, note], "key_fields": [id], "load_mode": var("load_mode", "upsert")} %}
{{ outstage.row_changes(ref("step_stage_rows"), ref("input_snapshot"), layout) }}
