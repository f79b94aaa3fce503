{{ outstage.workspace_slices(
    ref("outstage_workspaces"),
    outstage.nested(outstage.descendants_of(ref("outstage_workspaces"))),
    ref("outstage_objects"),
    ref("outstage_slices"),
) }}
