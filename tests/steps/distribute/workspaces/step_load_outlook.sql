{{ outstage.load_outlook(
    ref("step_wanted_tables"),
    ref("outstage_load_results"),
    ref("input_failures"),
    ref("outstage_workspaces"),
    ref("outstage_object_versions"),
) }}
