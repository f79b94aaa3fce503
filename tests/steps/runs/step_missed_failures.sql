{{ outstage.missed_failures(ref("export_summary"), "r2") }}
