{{ outstage.leftover_warnings(ref("step_held_tables"), ref("step_retired_locations"), "shops", ["shops", "banks"]) }}
