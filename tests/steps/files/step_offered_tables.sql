{{ outstage.offered_tables(
    ref("step_held_locations"),
    outstage.no_descendants(),
    ref("outstage_files"),
    ref("outstage_objects"),
    ref("outstage_slices"),
    ref("input_failures"),
) }}
