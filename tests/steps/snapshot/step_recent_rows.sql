{% set now = modules.datetime.datetime(2026, 3, 10) %}
{% set layout = {"key_fields": [], "load_mode": "append"} %}
{{ outstage.recent_rows(ref("step_stage_rows"), ref("outstage_slices"), layout, 24 * 60, now) }}
