{{ outstage.sources_of_history(
    ref("step_stored_objects"), ref("outstage_workspaces"), ["left", "sibling"], ["left", "sibling", "other_stage"]
) }}
