models:
  - name: step_failing_tables
    description: The step failing_tables.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_table_failures
    description: The step table_failures, for two messages of the segment shops.
    config: *step
  - name: step_workspace_freshness
    description: The step workspace_freshness.
    config: *step
  - name: step_stalest_workspace
    description: The step stalest_workspace, for the segment shops.
    config: *step
  - name: step_latest_load_warnings
    description: The step latest_load_warnings, for the segment shops whose last run is r2.
    config: *step

unit_tests:
  - name: a_failed_table_counts_unless_its_workspace_or_object_is_retired
    model: step_failing_tables
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          segment,workspace_id,schema_name,table_name,status,message
          shops,elm,ws_elm,orders,Fail,broken
          shops,elm,ws_elm,unrecorded,Fail,broken
          shops,elm,ws_elm,retired,Fail,broken
          shops,elm,ws_elm,items,Success,
          shops,oak,ws_oak,orders,Fail,broken
          shops,ash,ws_ash,orders,Fail,broken
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,is_retired
          shops,ws_elm,false
          shops,ws_oak,true
          banks,ws_ash,false
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,is_retired
          shops,orders,false
          shops,retired,true
          banks,orders,true
    expect:
      format: csv
      rows: |
        segment,workspace_id,schema_name,table_name,message
        shops,elm,ws_elm,orders,broken
        shops,elm,ws_elm,unrecorded,broken

  - name: the_most_common_failures_come_first_each_with_one_example
    model: step_table_failures
    config: *test
    given:
      - input: ref('step_failing_tables')
        format: sql
        rows: |
          select * from (values
            ('shops', 'oak', 'orders', 'common'),
            ('shops', 'elm', 'orders', 'common'),
            ('shops', 'ash', 'items', 'rare'),
            ('shops', 'ash', 'notes', 'as rare'),
            ('banks', 'ace', 'orders', 'common')
          ) as given(segment, workspace_id, table_name, message)
    expect:
      format: csv
      rows: |
        name,part_count,message
        elm/orders,2,common
        ash/items,1,rare

  - name: a_workspace_is_as_fresh_as_its_oldest_live_table
    model: step_workspace_freshness
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,workspace_id,schema_name,is_retired
          shops,elm,ws_elm,false
          shops,new,ws_new,false
          shops,oak,ws_oak,true
          shops,by_file,ws_file,false
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          segment,schema_name,table_name,row_count,loaded_at,changed_at
          shops,ws_elm,orders,1,2026-03-05,2026-03-04
          shops,ws_elm,items,2,2026-03-03,2026-03-02
          shops,ws_elm,retired,4,2026-01-01,2026-01-01
          shops,ws_new,orders,,,
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,is_retired
          shops,orders,false
          shops,items,false
          shops,retired,true
          banks,orders,false
      - input: ref('step_location_freshness')
        format: sql
        rows: |
          select *, 'shops' as segment, '/x' as location, 5 as table_count, 50 as row_count, loaded_at as changed_at
          from (values
            ('ws_elm', timestamp '2026-03-01'), ('ws_file', timestamp '2026-03-05')
          ) as given(schema_name, loaded_at)
      - input: ref('step_failing_tables')
        format: sql
        rows: |
          select * from (values ('shops', 'ws_new'), ('shops', 'ws_new')) as given(segment, schema_name)
    expect:
      format: csv
      rows: |
        workspace_id,is_retired,table_count,row_count,failing_tables,loaded_at,changed_at
        elm,false,2,3,0,2026-03-01,2026-03-04
        by_file,false,5,50,0,2026-03-05,2026-03-05
        new,false,0,0,2,,
        oak,true,0,0,0,,

  - name: a_live_workspace_that_never_loaded_is_the_stalest
    model: step_stalest_workspace
    config: *test
    given:
      - input: ref('step_workspace_freshness')
        format: sql
        rows: |
          select * from (values
            ('shops', 'elm', false, date '2026-01-01', 1),
            ('shops', 'yew', false, null, 2),
            ('shops', 'oak', false, null, 0),
            ('shops', 'ash', true, null, 4),
            ('banks', 'ace', false, null, 8)
          ) as given(segment, workspace_id, is_retired, loaded_at, failing_tables)
    expect:
      format: sql
      rows: |
        select 'oak' as workspace_id, null as loaded_at, 3 as workspace_count, 3 as failing_tables

  - name: warnings_come_from_the_last_run_or_a_build_and_not_from_earlier_runs
    model: step_latest_load_warnings
    config: *test
    given:
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          run_id,segment,table_name,warnings,warning_codes
          r2,shops,orders,["last"],["a"]
          r2,shops,orders,["last"],["a"]
          r2,shops,items,[],
          build/shops,shops,items,["built"],["b"]
          r1,shops,orders,["earlier"],["c"]
          build/banks,banks,orders,["foreign"],["d"]
      - input: ref('export_summary')
        format: csv
        rows: |
          run_id
          r1
          r2
    expect:
      format: csv
      rows: |
        table_name,warnings,warning_codes
        orders,["last"],["a"]
        items,["built"],["b"]
