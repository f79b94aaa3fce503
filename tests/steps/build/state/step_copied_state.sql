{{ outstage.copied_state(
    ref("input_state_tables"), ref("input_catalog"), ref("input_named_workspaces"), ref("input_originals"), "db.dev"
) }}
