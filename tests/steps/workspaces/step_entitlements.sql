{{ outstage.entitlements(
    ref("outstage_workspaces"), ref("step_descendants_of"), ref("outstage_objects"), ref("outstage_slices")
) }}
