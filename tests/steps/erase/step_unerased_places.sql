{{ outstage.unerased_places(
    ref("outstage_objects"),
    ref("outstage_object_versions"),
    ref("outstage_workspace_tables"),
    ref("outstage_locations"),
    ref("outstage_files"),
) }}
