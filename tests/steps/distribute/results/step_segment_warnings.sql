{{ outstage.segment_warnings(
    ref("outstage_workspaces"), ref("outstage_objects"), ref("input_failures"), "shops", ["shops", "banks"]
) }}
