{{ outstage.slice_origins(ref("outstage_slices"), ref("outstage_objects"), ref("outstage_workspaces")) }}
