{{ outstage.event_bodies(ref("step_page_events"), "usage") }}
