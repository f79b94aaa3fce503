{% set id, note = outstage.field("id", "BIGINT"), outstage.field("note", "VARCHAR") %}
{% set old_fields = [outstage.field("id", "VARCHAR"), outstage.field("dropped", "VARCHAR")] %}
{{ outstage.reshaped_history(ref("input_snapshot"), old_fields, {"fields": [id, note], "load_mode": "upsert"}) }}
