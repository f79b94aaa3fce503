{{ outstage.shrinkage(ref("outstage_slices"), ref("input_snapshot"), ref("outstage_workspaces"), "out_t", 0.5) }}
