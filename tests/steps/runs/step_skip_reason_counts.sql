{{ outstage.skip_reason_counts(ref("step_ingestions")) }}
