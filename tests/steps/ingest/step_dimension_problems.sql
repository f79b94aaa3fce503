{{ outstage.dimension_problems(ref("step_dimension_sets")) }}
