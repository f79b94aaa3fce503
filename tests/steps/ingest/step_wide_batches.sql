{{ outstage.wide_batches(ref("step_dimension_texts"), 12000) }}
