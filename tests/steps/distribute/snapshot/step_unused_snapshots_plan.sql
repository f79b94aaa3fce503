{{ outstage.unused_snapshots_plan(
    ref("outstage_object_versions"),
    ref("step_stored_objects"),
    ref("outstage_fields"),
    ref("outstage_workspace_tables"),
    "main",
) }}
