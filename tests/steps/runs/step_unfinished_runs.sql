{{ outstage.unfinished_runs(ref("outstage_open_runs"), ref("export_summary")) }}
