{% set removed = outstage.rows_where(ref("step_row_changes"), "not x__is_added") %}
{% set added = outstage.rows_where(ref("step_row_changes"), "x__is_added") %}
{% set deleted = outstage.rows_where(ref("step_stage_rows"), "x__deleted") %}
{{ outstage.slice_counts(ref("outstage_slices"), removed, added, deleted, {"key_fields": [outstage.field("id", "BIGINT")]}) }}
