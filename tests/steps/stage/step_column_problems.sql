{{ outstage.column_problems(
    ref("input_stage_columns"), {"unsendable_names": ".*!", "barred_column_names": ["current_date"]}
) }}
