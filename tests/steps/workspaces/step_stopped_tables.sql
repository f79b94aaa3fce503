{{ outstage.stopped_tables(ref("step_wanted_tables"), ref("input_stops")) }}
