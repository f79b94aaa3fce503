{{ outstage.chosen_samples(ref("outstage_skipped_rows"), ref("step_labelled_texts"), ref("step_labelled_events")) }}
