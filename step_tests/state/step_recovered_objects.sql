{{ outstage.recovered_objects(
    ref("step_known_versions"), ref("outstage_fields"), ref("outstage_slices"), ref("input_catalog"), "main"
) }}
