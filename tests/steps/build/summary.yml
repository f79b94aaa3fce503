models:
  - name: input_parts
    description: A run's parts.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_summary_row
    description: The step summary_row.
    config: *step
  - name: step_workspace_summaries
    description: The step workspace_summaries.
    config: *step
  - name: step_expired_row_counts
    description: The step expired_row_counts.
    config: *step

unit_tests:
  - name: a_run_of_sound_parts_succeeds_and_lists_them_by_name
    model: step_summary_row
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_parts')
        format: sql
        rows: |
          select * from (values
            ('usage/delivery', 'Success', 'a note', json '{"n":2}'),
            ('usage', 'Success', null, json '{"n":1}')
          ) as given(name, status, message, part)
    expect:
      format: sql
      rows: |
        select
          'acme' as account_id, 'usage' as export_id, 'r1' as run_id, 2 as total_count, 0 as fail_count,
          2 as success_count, 'Success' as status, timestamp '2026-03-05' as start_at, timestamp '2026-03-06' as end_at,
          null as message, json '[{"n":1},{"n":2}]' as files

  - name: one_failed_part_fails_the_run_with_its_message
    model: step_summary_row
    config: *test
    given:
      - input: ref('input_parts')
        format: sql
        rows: |
          select * from (values
            ('a', 'Success', null, json '{}'),
            ('b', 'Fail', 'It broke.', json '{}')
          ) as given(name, status, message, part)
    expect:
      format: csv
      rows: |
        status,total_count,fail_count,success_count,message
        Fail,2,1,1,It broke.

  - name: several_failed_parts_are_counted_in_the_message
    model: step_summary_row
    config: *test
    given:
      - input: ref('input_parts')
        format: sql
        rows: |
          select * from (values
            ('a', 'Success', null, json '{}'),
            ('b', 'Fail', 'It broke.', json '{}'),
            ('c', 'Fail', 'It broke.', json '{}')
          ) as given(name, status, message, part)
    expect:
      format: csv
      rows: |
        status,total_count,fail_count,success_count,message
        Fail,3,2,1,It broke. (2 of 3 parts failed)

  - name: a_workspace_counts_its_own_parts_and_gets_none_of_the_runs_words
    model: step_workspace_summaries
    config: *test
    given:
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          run_id,schema_name,status,message
          r1,elm,Success,
          r1,elm,Success,
          r0,elm,Fail,Old.
          r1,oak,Fail,elm has a null key.
          r1,retired,Fail,Gone.
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,is_retired
          shops,elm,c1,false
          shops,oak,,false
          shops,retired,c3,true
    expect:
      format: csv
      rows: |
        owner,status,total_count,fail_count,message
        elm/c1,Success,2,0,
        oak/,Fail,1,1,"The export failed, so this data may be out of date. The next run tries again."

  - name: old_counts_expire_and_rises_thin_out_but_drops_and_the_last_count_stay
    model: step_expired_row_counts
    config: *test
    given:
      - input: ref('outstage_row_counts')
        format: csv
        rows: |
          schema_name,table_name,change_number,changed_at,previous_count,row_count
          elm,still,1,2026-01-01 00:00:00,,5
          elm,still,2,2026-01-02 00:00:00,5,4
          elm,busy,1,2026-03-01 01:00:00,,1
          elm,busy,2,2026-03-01 02:00:00,1,2
          elm,busy,3,2026-03-01 03:00:00,2,9
          elm,busy,4,2026-03-01 04:00:00,9,3
          elm,busy,5,2026-03-01 05:00:00,3,4
          elm,busy,6,2026-03-03 01:00:00,4,5
          elm,busy,7,2026-03-03 02:00:00,5,6
    expect:
      rows: [{table_name: still, change_number: 1}, {table_name: busy, change_number: 2}]
