{% set id, note = outstage.field("id", "BIGINT"), outstage.field("note", "VARCHAR") %}
{% set narrow = {"snapshot_name": "narrow", "table": ref("input_other_snapshot"), "fields": [id]} %}
{% set wide = {"snapshot_name": "wide", "table": ref("input_snapshot"), "fields": [id, note]} %}
{{ outstage.merged_history(
    [narrow, wide], ref("step_slice_origins"), {"fields": [id, note], "key_fields": [id] if var("has_key",
    true) else []}
) }}
