{{ outstage.load_failures(ref("outstage_load_results"), "r2") }}
