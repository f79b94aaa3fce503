models:
  - name: step_unsettled_runs
    description: The step unsettled_runs, with the ledger as the replies.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_stale_acknowledgements
    description: The step stale_acknowledgements.
    config: *step

unit_tests:
  - name: after_a_whole_delivery_the_counts_tell_which_runs_to_join
    model: step_unsettled_runs
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_events')
        format: csv
        rows: |
          dataset,run_id
          usage,settled
          usage,new
          usage,shrunk
          usage,grown
          usage,grown
      - input: ref('outstage_ledger')
        format: csv
        rows: |
          dataset,event_run_id,acknowledged_at
          usage,settled,2026-03-01
          usage,shrunk,2026-03-01
          usage,shrunk,2026-03-02
          usage,grown,2026-03-02
          usage,gone,2026-03-02
          usage,,2026-03-02
      - input: ref('export_summary')
        format: csv
        rows: |
          export_id,run_id,start_at,status
          usage,r1,2026-03-01,Fail
          usage,r2,2026-03-02,Success
          usage:backfill,r3,2026-03-03,Fail
          other,r4,2026-03-04,Fail
      - {input: ref('outstage_open_runs'), rows: [{export_id: other}]}
    expect:
      format: csv
      rows: |
        run_id,may_be_pending,may_be_stale,stale_count
        new,true,false,0
        shrunk,false,true,1
        grown,true,true,
        gone,false,true,1
        ,false,true,1

  - name: equal_counts_prove_nothing_unless_the_last_reply_came_in_a_success_that_no_failure_followed
    model: step_unsettled_runs
    config: *test
    given:
      - input: ref('outstage_events')
        format: csv
        rows: |
          dataset,run_id
          sound,r1
          failed,r1
          sent_elsewhere,r1
          frozen,r1
          resend_failed,r1
          unfinished,r1
          unrecorded,r1
      - input: ref('outstage_ledger')
        format: csv
        rows: |
          dataset,event_run_id,acknowledged_at
          sound,r1,2026-03-01
          failed,r1,2026-03-01
          sent_elsewhere,r1,2026-03-01
          frozen,r1,2026-03-01
          resend_failed,r1,2026-03-01
          unfinished,r1,2026-03-01
          unrecorded,r1,2026-03-01
      - input: ref('export_summary')
        format: csv
        rows: |
          export_id,run_id,start_at,status
          sound,r1,2026-03-01,Success
          failed,r1,2026-03-01,Fail
          sent_elsewhere,r1,2026-03-01,Fail
          sent_elsewhere,r2,2026-03-02,Success
          frozen,r1,2026-03-01,Fail
          frozen,r2,2026-03-01,Success
          resend_failed,r1,2026-03-01,Success
          resend_failed:resend,r2,2026-03-02,Fail
          unfinished,r1,2026-03-01,Success
      - {input: ref('outstage_open_runs'), rows: [{export_id: "unfinished:resend"}]}
    expect:
      format: csv
      rows: |
        dataset,may_be_pending,may_be_stale,stale_count
        failed,true,true,
        sent_elsewhere,true,true,
        frozen,true,true,
        resend_failed,true,true,
        unfinished,true,true,
        unrecorded,true,true,

  - name: an_acknowledgement_is_stale_once_its_version_is_gone
    model: step_stale_acknowledgements
    config: *test
    given:
      - input: ref('outstage_ledger')
        format: csv
        rows: |
          event_id,event_run_id
          changed,r1
          changed,r2
          deleted,r2
          to_resend,
      - input: ref('outstage_events')
        format: csv
        rows: |
          event_id,run_id
          changed,r2
          to_resend,r2
    expect:
      format: csv
      rows: |
        event_id,event_run_id
        changed,r1
        deleted,r2
        to_resend,
