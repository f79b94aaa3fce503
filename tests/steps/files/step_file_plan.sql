{{ outstage.file_plan(
    ref("step_load_listings"),
    ref("step_held_locations"),
    ref("step_offered_tables"),
    ref("outstage_files"),
    "r1",
    modules.datetime.datetime(2026, 3, 5),
) }}
