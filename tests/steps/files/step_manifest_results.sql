{{ outstage.manifest_results(
    ref("step_wanted_locations"),
    ref("outstage_locations"),
    ref("outstage_files"),
    ref("input_file_outcomes"),
    [],
    "r1",
) }}
