{% set removed = outstage.rows_where(ref("step_row_changes"), "not x__is_added") %}
{% set added = outstage.rows_where(ref("step_row_changes"), "x__is_added") %}
{{ outstage.shrinkage(
    ref("outstage_slices"), removed, added, ref("outstage_workspaces"), "orders", var("max_shrink", none)
) }}
