{{ outstage.held_locations(ref("step_wanted_locations"), ref("outstage_locations")) }}
