{{ outstage.dimension_sets(ref("step_dimension_texts")) }}
