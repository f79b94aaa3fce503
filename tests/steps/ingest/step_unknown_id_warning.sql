{{ outstage.unknown_id_warning(ref("input_event_ids"), "usage") }}
