models:
  - name: step_last_runs
    description: The step last_runs.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_recent_failures
    description: The step recent_failures, for two failures at most.
    config: *step
  - name: step_runs_by_period
    description: The step runs_by_period, in days from 1 March.
    config: *step
  - name: step_ingestions
    description: The step ingestions, for the dataset usage.
    config: *step
  - name: step_rows_by_period
    description: The step rows_by_period, in days from 1 March.
    config: *step
  - name: step_skip_reason_counts
    description: The step skip_reason_counts.
    config: *step
  - name: step_latest_samples
    description: The step latest_samples, for two rows of each reason in the dataset usage.
    config: *step

unit_tests:
  - name: the_last_run_is_the_latest_to_start_and_the_run_id_breaks_a_tie
    model: step_last_runs
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('export_summary')
        format: csv
        rows: |
          export_id,run_id,status,start_at,end_at
          usage,r9,Success,2026-03-01,2026-03-02
          usage,r2,Success,2026-03-03,2026-03-04
          usage,r3,Fail,2026-03-03,2026-03-05
          shops,r4,Fail,2026-03-01,2026-03-01
    expect:
      format: csv
      rows: |
        export_id,run_id,status,last_success_at
        usage,r3,Fail,2026-03-04
        shops,r4,Fail,

  - name: a_long_outage_is_one_of_the_recent_failures
    model: step_recent_failures
    config: *test
    given:
      - input: ref('export_summary')
        format: csv
        rows: |
          export_id,run_id,status,message,start_at
          usage,r1,Fail,oldest,2026-03-01
          usage,r2,Fail,down,2026-03-02
          shops,r3,Fail,down,2026-03-02
          usage,r4,Fail,down,2026-03-04
          usage,r5,Fail,down,2026-03-05
          usage,r6,Success,,2026-03-06
    expect:
      format: csv
      rows: |
        export_id,message,run_count,first_at,last_at
        usage,down,3,2026-03-02,2026-03-05
        shops,down,1,2026-03-02,2026-03-02

  - name: a_run_counts_in_the_period_of_its_start_to_the_microsecond
    model: step_runs_by_period
    config: *test
    given:
      - input: ref('export_summary')
        format: csv
        rows: |
          export_id,status,start_at
          usage,Success,2026-03-01
          usage,Success,2026-03-01 12:00:00
          usage,Fail,2026-03-01 23:59:59.999999
          usage,Fail,2026-03-02
          shops,Success,2026-03-04
    expect:
      format: csv
      rows: |
        export_id,period_number,succeeded,failed
        usage,0,2,1
        usage,1,0,1
        shops,3,1,0

  - name: ingestions_and_backfills_give_the_counts_of_their_first_part
    model: step_ingestions
    config: *test
    given:
      - input: ref('export_summary')
        format: sql
        rows: |
          select *, date '2026-03-01' as start_at
          from (values
            ('r1', 'usage', '[{"rows_inserted":1,"rows_updated":2,"rows_unchanged":3,"rows_skipped":4,
              "rows_duplicate":5,"skip_reasons":{"null_event_time":4,"duplicate":5} },{"rows_inserted":9}]'),
            ('r2', 'usage:backfill', '[{"rows_inserted":7,"skip_reasons":{} }]'),
            ('r3', 'usage', '[{"status":"Fail"}]'),
            ('r4', 'usage:delete', '[{}]'),
            ('r5', 'usage_2', '[{"rows_inserted":9}]')
          ) as given(run_id, export_id, files)
    expect:
      format: csv
      rows: |
        run_id,is_backfill,rows_inserted,rows_updated,rows_unchanged,rows_skipped,rows_duplicate,duplicate
        r1,false,1,2,3,4,5,5
        r2,true,7,,,,,0
        r3,false,,,,,,0

  - name: rows_are_summed_by_period_without_runs_that_never_counted
    model: step_rows_by_period
    config: *test
    given:
      - input: ref('step_ingestions')
        format: sql
        rows: |
          select * from (values
            (timestamp '2026-03-01', 1, 2, 3, 4, 5),
            (timestamp '2026-03-01 23:00:00', 10, 20, 30, 40, 50),
            (timestamp '2026-03-02', null, null, null, null, null),
            (timestamp '2026-03-03', 0, 0, 0, 0, 0)
          ) as given(start_at, rows_inserted, rows_updated, rows_unchanged, rows_skipped, rows_duplicate)
    expect:
      format: csv
      rows: |
        period_number,inserted,updated,unchanged,skipped,duplicate
        0,11,22,33,44,55
        2,0,0,0,0,0

  - name: the_last_run_is_the_latest_ingestion_that_counted_and_not_a_later_backfill
    model: step_skip_reason_counts
    config: *test
    given:
      - input: ref('step_ingestions')
        format: sql
        rows: |
          select *, 0 as null_metric_type, 0 as null_metric_value, 0 as non_finite_value, 0 as event_id_too_long,
            0 as conflicting_duplicate
          from (values
            ('r1', date '2026-03-01', false, 0, 1, 10),
            ('r2', date '2026-03-02', false, 0, 2, 0),
            ('r3', date '2026-03-03', true, 0, 4, 0),
            ('r4', date '2026-03-04', false, null, 0, 0)
          ) as given(run_id, start_at, is_backfill, rows_inserted, null_event_time, duplicate)
    expect:
      format: csv
      rows: |
        reason,in_last_run,in_all_runs,last_seen_at
        null_event_time,2,7,2026-03-03
        duplicate,0,10,2026-03-01

  - name: samples_are_the_newest_rows_of_the_last_run_that_met_each_reason
    model: step_latest_samples
    config: *test
    given:
      - input: ref('outstage_skipped_rows')
        format: csv
        rows: |
          dataset,reason,run_id,recorded_at,event_id,event_time,metric_value
          usage,non_finite_value,r1,2026-03-05,nan,2026-03-01,nan
          usage,duplicate,r1,2026-03-05,earlier_run,2026-03-04,1.5
          usage,duplicate,r2,2026-03-05,timeless,,1.5
          usage,duplicate,r2,2026-03-05,third,2026-03-01,1.5
          usage,duplicate,r2,2026-03-05,second,2026-03-02,1.5
          usage,duplicate,r2,2026-03-05,first,2026-03-03,1.5
          other,duplicate,r3,2026-03-06,foreign,2026-03-04,1.5
    expect:
      format: csv
      rows: |
        reason,event_id,event_time,metric_value
        non_finite_value,nan,2026-03-01T00:00:00.000000Z,nan
        duplicate,first,2026-03-03T00:00:00.000000Z,1.5
        duplicate,second,2026-03-02T00:00:00.000000Z,1.5
