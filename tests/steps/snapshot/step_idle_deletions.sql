{{ outstage.idle_deletions(ref("step_row_changes"), ref("step_settled_rows"), {"name": "orders"}, "shops") }}
