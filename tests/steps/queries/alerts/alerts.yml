models:
  - name: input_symptoms
    description: The failures and warnings of some runs.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_relapses
    description: The step relapses.
    config: *step
  - name: step_updated_alerts
    description: The step updated_alerts.
    config: *step
  - name: step_alert_news
    description: The step alert_news.
    config: *step

unit_tests:
  - name: a_failure_is_a_relapse_only_after_a_success_since_the_mark
    model: step_relapses
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_alerts')
        format: csv
        rows: |
          endpoint,export_id,kind,run_id,is_told
          e,,mark,r3,
          e,back,failure,r1,true
          e,still,failure,r1,true
          e,well,failure,r1,true
      - input: ref('input_symptoms')
        format: sql
        rows: select *, 'failure' as kind, true as is_own from (values ('back'), ('still')) as given(export_id)
      - input: ref('export_summary')
        format: csv
        rows: |
          export_id,run_id,status
          still,r2,Success
          back,r4,Success
          well,r5,Success
    expect:
      rows:
        - {endpoint: e, export_id: back, kind: failure}

  - name: a_whole_run_ends_failures_and_only_a_whole_success_ends_warnings
    model: step_updated_alerts
    config: *test
    given:
      - input: ref('outstage_alerts')
        format: csv
        rows: |
          endpoint,export_id,kind,code,run_id,is_told,is_over
          e,,mark,,r2,,
          e,well,failure,mended,r1,true,false
          e,well,warning,gone,r1,true,false
          e,well,warning,owed,r1,false,false
          e,ill,failure,same,r1,true,false
          e,ill,failure,back,r1,true,true
          e,ill,failure,former,r1,true,false
          e,ill,warning,unreached,r1,true,false
          e,narrowed,failure,elsewhere,r1,true,false
          e,narrowed,failure,past,r1,false,true
      - input: ref('input_symptoms')
        format: sql
        rows: |
          select * from (values
            ('ill', 'r3', 'failure', 'same', true),
            ('ill', 'r3', 'failure', 'back', true),
            ('narrowed', 'r4', 'warning', 'new', true)
          ) as given(export_id, run_id, kind, code, is_own)
    expect:
      format: csv
      rows: |
        export_id,code,run_id,is_told,is_over
        well,mended,r1,true,true
        well,owed,r1,false,true
        ill,same,r3,true,false
        ill,back,r3,true,false
        ill,former,r1,true,true
        ill,unreached,r1,true,false
        narrowed,elsewhere,r1,true,false
        narrowed,past,r1,false,true
        narrowed,new,r4,false,false

  - name: another_process_failure_is_owed_only_to_endpoints_whose_mark_has_not_passed_it
    model: step_updated_alerts
    config: *test
    given:
      - input: ref('outstage_alerts')
        rows: [{endpoint: old, kind: mark, run_id: r1}, {endpoint: new, kind: mark, run_id: r3}]
      - input: ref('input_symptoms')
        format: sql
        rows: |
          select * from (values
            ('well', 'r2', 'failure', 'killed', false),
            ('not_run', 'r2', 'failure', 'killed', false)
          ) as given(export_id, run_id, kind, code, is_own)
    expect:
      rows:
        - {endpoint: old, export_id: well, is_told: false, is_over: true}
        - {endpoint: old, export_id: not_run, is_told: false, is_over: false}

  - name: news_is_what_is_untold_and_the_end_of_all_told_failures
    model: step_alert_news
    config: *test
    given:
      - input: ref('outstage_alerts')
        format: csv
        rows: |
          endpoint,export_id,kind,code,run_id,is_told,is_over
          e,a,failure,first,r2,false,false
          e,b,failure,old,r1,true,true
          e,b,failure,new,r2,false,false
          e,c,failure,one,r1,true,true
          e,c,failure,two,r1,true,true
          e,c,warning,gap,r2,false,false
          e,d,failure,killed,r1,false,true
          e,removed,failure,same,r1,true,false
          quiet,a,failure,first,r2,true,false
          quiet,a,failure,mended,r1,true,true
          quiet,c,warning,gap,r2,true,false
    expect:
      format: csv
      rows: |
        endpoint,export_id,news,code,run_id,failing_count
        e,a,failing,first,r2,2
        e,b,failing_anew,new,r2,2
        e,c,recovered,,,2
        e,c,warning,gap,r2,2
        e,d,failed,killed,r1,2
