{{ outstage.load_results(
    ref("step_wanted_tables"), ref("outstage_workspace_tables"), ref("input_failures"), ref("input_warnings"), "r1"
) }}
