{% set removed = outstage.rows_where(ref("step_row_changes"), "not x__is_added") %}
{% set added = outstage.rows_where(ref("step_row_changes"), "x__is_added") %}
{% set layout = {"name": "orders", "key_fields": [outstage.field("id", "BIGINT")]} %}
{{ outstage.moved_keys(ref("input_snapshot"), removed, added, layout, "shops") }}
