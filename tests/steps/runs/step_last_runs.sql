{{ outstage.last_runs(ref("export_summary")) }}
