{{ outstage.publish_plan(ref("step_wanted_tables"), ref("input_schemas")) }}
