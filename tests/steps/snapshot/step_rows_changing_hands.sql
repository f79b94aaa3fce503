{% set id = dict(outstage.field("id", "BIGINT"), source={"name": "cp__id"}) %}
{% set fields = [id, outstage.field("note", "VARCHAR")] %}
{% set layout = {"name": "orders", "key_fields": [id], "has_client_id": true, "load_mode": "upsert"} %}
{% set removed = outstage.rows_where(ref("step_row_changes"), "false") %}
{{ outstage.rows_changing_hands(ref("input_snapshot"), removed, ref("step_row_changes"), ref("outstage_slices"), fields, layout) }}
