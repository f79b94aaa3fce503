{{ outstage.rows_by_period(ref("step_ingestions"), modules.datetime.datetime(2026, 3, 1), 86400) }}
