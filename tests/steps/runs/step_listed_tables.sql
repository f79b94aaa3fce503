{{ outstage.listed_tables(
    ref("outstage_workspaces"),
    outstage.no_descendants(),
    ref("step_location_freshness"),
    ref("outstage_locations"),
    ref("outstage_files"),
    ref("outstage_objects"),
    ref("outstage_slices"),
) }}
