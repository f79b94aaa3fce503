{% set id = dict(outstage.field("id", "BIGINT"), source={"name": "cp__id", "sql": "cp__id"}) %}
{% set layout = {"name": "orders", "key_fields": [id], "load_mode": var("load_mode", "upsert")} %}
{{ outstage.row_problems(ref("step_stage_rows"), layout) }}
