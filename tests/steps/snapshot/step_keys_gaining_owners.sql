{% set removed = outstage.rows_where(ref("step_row_changes"), "not x__is_added") %}
{% set added = outstage.rows_where(ref("step_row_changes"), "x__is_added") %}
{% set id = dict(outstage.field("id", "BIGINT"), source={"name": "cp__id"}) %}
{% set fields = [id, outstage.field("note", "VARCHAR")] %}
{% set layout = {"name": "orders", "key_fields": [id], "has_client_id": true, "load_mode": "upsert"} %}
{{ outstage.keys_gaining_owners(
    ref("input_snapshot"), removed, added, ref("outstage_slices"), fields, layout, var("keeps_history", true), "shops"
) }}
