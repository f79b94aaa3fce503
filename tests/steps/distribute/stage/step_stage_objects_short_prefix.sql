{{ outstage.stage_objects(
    ref("input_catalog"), outstage.no_rows(outstage.stage_model_columns()), "out", ["outstage_events"]
) }}
