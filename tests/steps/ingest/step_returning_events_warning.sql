{{ outstage.returning_events_warning(ref("input_event_ids"), ref("step_identified_rows"), "usage") }}
