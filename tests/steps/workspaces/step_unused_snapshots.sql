{{ outstage.unused_snapshots(
    ref("outstage_object_versions"), ref("outstage_objects"), ref("outstage_workspace_tables"),
    ref("outstage_files"), "main"
) }}
