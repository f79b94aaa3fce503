{{ outstage.event_outbox(ref("step_pending_events"), modules.datetime.datetime(2026, 3, 6)) }}
