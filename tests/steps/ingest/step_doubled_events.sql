{{ outstage.doubled_events(ref("step_orphan_fates"), "usage") }}
