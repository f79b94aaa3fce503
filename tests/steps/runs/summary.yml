models:
  - name: step_given_parts
    description: The step given_parts, for an ingestion and its failed delivery.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_workspace_parts
    description: The step workspace_parts, for the run r2.
    config: *step
  - name: step_summary_row
    description: The step summary_row, for the run r1 of the export usage.
    config: *step
  - name: step_load_failures
    description: The step load_failures, for the run r2.
    config: *step
  - name: step_unfinished_runs
    description: The step unfinished_runs.
    config: *step

unit_tests:
  - name: each_given_part_becomes_a_row_that_holds_it_as_json
    model: step_given_parts
    config: &test
      enabled: *in_this_repository
    given: []
    expect:
      rows:
        - name: usage
          status: Success
          message: null
          part: '{"name": "usage", "status": "Success", "message": null, "rows_read": 2}'
        - name: usage/delivery
          status: Fail
          message: it's down
          part: '{"name": "usage/delivery", "status": "Fail", "message": "it''s down"}'

  - name: each_table_of_the_run_is_a_part_with_codes_only_beside_warnings
    model: step_workspace_parts
    config: *test
    given:
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          run_id,workspace_id,table_name,status,message,updated,byte_count,row_count,warnings,warning_codes
          r2,elm,orders,Success,,true,80,5,["w"],["c"]
          r2,oak,orders,Fail,no,false,0,,[],
          r1,ash,orders,Fail,old,false,0,1,["w"],["c"]
    expect:
      rows:
        - name: elm/orders
          status: Success
          message: null
          part: "{\"name\":\"elm/orders\",\"status\":\"Success\",\"message\":null,\"updated\":true,\
            \"file_size_bytes\":80,\"warnings\":[\"w\"],\"row_count\":5,\"warning_codes\":[\"c\"]}"
        - name: oak/orders
          status: Fail
          message: "no"
          part: "{\"name\":\"oak/orders\",\"status\":\"Fail\",\"message\":\"no\",\"updated\":false,\
            \"file_size_bytes\":0,\"warnings\":[],\"row_count\":null}"

  - name: a_run_of_sound_parts_succeeds_and_lists_them_by_name
    model: step_summary_row
    config: *test
    given:
      - input: ref('step_given_parts')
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
      - input: ref('step_given_parts')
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
      - input: ref('step_given_parts')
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

  - name: the_failures_of_a_build_are_one_sentence_for_each_segment_and_cause
    model: step_load_failures
    config: *test
    given:
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          run_id,segment,status,message
          r2,shops,Fail,It broke.
          r2,shops,Fail,It broke.
          r2,banks,Fail,It broke.
          r2,shops,Fail,It fell.
          r2,shops,Success,
          r1,shops,Fail,It broke.
    expect:
      rows:
        - message: "shops, 2 workspace tables: It broke."
        - message: "banks, 1 workspace table: It broke."
        - message: "shops, 1 workspace table: It fell."

  - name: a_listed_run_is_unfinished_until_it_has_a_summary_row
    model: step_unfinished_runs
    config: *test
    given:
      - input: ref('outstage_open_runs')
        rows: [{run_id: r2, export_id: usage}, {run_id: r3, export_id: customers}]
      - input: ref('export_summary')
        rows: [{run_id: r1, export_id: customers}, {run_id: r2, export_id: usage}]
    expect:
      rows: [{run_id: r3, export_id: customers}]
