{{ outstage.table_failures(ref("step_failing_tables"), "shops", 2) }}
