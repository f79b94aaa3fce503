{{ outstage.page_events(ref("step_event_outbox"), ref("outstage_events")) }}
