{{ outstage.runs_by_period(ref("export_summary"), modules.datetime.datetime(2026, 3, 1), 86400) }}
