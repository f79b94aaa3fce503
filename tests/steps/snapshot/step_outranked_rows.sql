{% set now = modules.datetime.datetime(2026, 3, 10) %}
{% set layout = {"name": "orders", "key_fields": [dict(outstage.field("id", "BIGINT"), source={"name": "cp__id"})]} %}
{{ outstage.outranked_rows(ref("step_stage_rows"), ref("step_settled_rows"), layout, now) }}
