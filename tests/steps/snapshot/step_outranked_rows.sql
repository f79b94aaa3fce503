{% set now = modules.datetime.datetime(2026, 3, 10) %}
{% set layout = {"name": "orders", "key_fields": [outstage.field("id", "BIGINT")]} %}
{{ outstage.outranked_rows(ref("step_stage_rows"), ref("step_settled_rows"), layout, now) }}
