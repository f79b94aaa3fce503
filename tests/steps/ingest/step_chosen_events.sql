{{ outstage.chosen_events(ref("outstage_events"), ref("input_event_ids"), "usage", none) }}
