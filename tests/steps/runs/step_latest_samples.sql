{{ outstage.latest_samples(ref("outstage_skipped_rows"), "usage", 2) }}
