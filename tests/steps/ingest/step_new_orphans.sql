{{ outstage.new_orphans(ref("step_orphan_fates"), "usage") }}
