{{ outstage.new_orphans(ref("step_orphans"), ref("outstage_orphaned_events"), "usage") }}
