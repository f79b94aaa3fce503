{% set id = dict(outstage.field("id", "BIGINT"), source={"name": "cp__id", "sql": "cp__id"}) %}
{% set layout = {"name": "orders", "key_fields": [id], "has_client_id": true} %}
{{ outstage.rows_left_stage(ref("step_settled_rows"), ref("step_stage_rows"), layout, "shops") }}
