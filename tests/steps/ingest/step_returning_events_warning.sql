{{ outstage.returning_events_warning(ref("step_chosen_events"), ref("step_identified_rows"), "usage") }}
