{{ outstage.tainted_locations(
    ref("outstage_locations"), ref("outstage_files"), ref("outstage_workspaces"), ["shops"], "prod"
) }}
