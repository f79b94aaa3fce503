{{ outstage.recent_failures(ref("export_summary"), 2) }}
