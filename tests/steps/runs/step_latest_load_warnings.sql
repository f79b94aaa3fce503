{{ outstage.latest_load_warnings(ref("outstage_load_results"), ref("export_summary"), "shops", "r2") }}
