{{ outstage.unknown_label_warning(ref("step_labelled_events"), ref("step_chosen_samples"), "usage") }}
