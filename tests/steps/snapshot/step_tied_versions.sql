{% set id = dict(outstage.field("id", "BIGINT"), source={"name": "cp__id"}) %}
{% set fields = [id, outstage.field("note", "VARCHAR")] %}
{% set layout = {"name": "orders", "key_fields": [id], "has_client_id": true, "load_mode": "upsert"} %}
{{ outstage.tied_versions(ref("step_stage_rows"), ref("step_settled_rows"), ref("input_snapshot"), fields, layout, "shops") }}
