{{ outstage.compared_copies(
    ref("step_copies"), ref("outstage_workspaces"), ref("step_descendants_of"), ref("outstage_objects"),
    ref("outstage_object_versions"), ref("outstage_slices"), outstage.withdrawn_objects(ref("outstage_holds")),
    ref("outstage_erasures"), ["lost"]
) }}
