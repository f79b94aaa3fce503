{{ outstage.event_bodies(ref("step_event_outbox"), "usage") }}
