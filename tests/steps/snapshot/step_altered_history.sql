{% set id, amount = outstage.field("id", "BIGINT"), outstage.field("amount", "BIGINT") %}
{% set retypings = [[outstage.field("id", "VARCHAR"), id], [outstage.field("amount", "DOUBLE"), amount]] %}
{{ outstage.altered_history(ref("input_snapshot"), retypings, {"name": "orders", "key_fields": [id]}) }}
