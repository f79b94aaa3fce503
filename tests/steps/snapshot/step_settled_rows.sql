{% set id, note = outstage.field("id", "BIGINT"), outstage.field("note", "VARCHAR") %}
{% set layout = {"fields": [id, note], "key_fields": [id], "load_mode": var("load_mode", "upsert")} %}
{% set stored_mode = var("stored_mode", layout.load_mode) %}
{% set history = {"rows": ref("input_snapshot"), "fields": [id, note], "load_mode": stored_mode} %}
{% set now = modules.datetime.datetime(2026, 3, 10) %}
{{ outstage.settled_rows(ref("step_stage_rows"), history if var("keeps_history", true) else none, layout, now) }}
