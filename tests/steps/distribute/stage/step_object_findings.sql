{{ outstage.object_findings(
    ref("step_object_problems"),
    ref("step_column_problems"),
    ref("step_column_doubts"),
    ref("step_history_problems"),
    ref("step_object_warnings"),
    ref("step_unsplit_objects"),
) }}
