{{ outstage.whole_failures(ref("export_summary"), ref("outstage_load_results")) }}
