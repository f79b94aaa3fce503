models:
  - name: step_whole_failures
    description: The step whole_failures.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_sought_workspaces
    description: The step sought_workspaces, for the ID Elm.
    config: *step
  - name: step_listed_tables
    description: The step listed_tables.
    config: *step
  - name: step_table_health
    description: The step table_health.
    config: *step

unit_tests:
  - name: a_run_failed_as_a_whole_if_no_load_result_explains_its_one_part
    model: step_whole_failures
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('export_summary')
        format: csv
        rows: |
          export_id,run_id,status,total_count,message
          before_loading,r1,Fail,1,bad registry
          after_loading,r2,Fail,1,killed
          its_one_table,r3,Fail,1,broken
          some_tables,r4,Fail,6,broken (2 of 6 parts failed)
          sound,r5,Success,1,
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          run_id,message
          r0,bad registry
          r2,
          r2,broken
          r3,broken
          r4,broken
    expect:
      rows: [{export_id: before_loading}, {export_id: after_loading}]

  - name: a_workspace_id_in_any_case_goes_before_a_client_id
    model: step_sought_workspaces
    config: *test
    given:
      - input: ref('outstage_workspaces')
        rows: [{workspace_id: ELM, client_id: c1}, {workspace_id: oak, client_id: Elm}]
    expect:
      rows: [{workspace_id: ELM}]

  - name: a_client_id_finds_each_workspace_that_has_exactly_it
    model: step_sought_workspaces
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          workspace_id,client_id
          free,Elm
          paid,Elm
          other,elm
          shared,
    expect:
      rows: [{workspace_id: free}, {workspace_id: paid}]

  - name: the_current_manifest_lists_the_tables_and_only_a_current_file_has_a_watermark
    model: step_listed_tables
    config: *test
    given:
      - input: ref('outstage_workspaces')
        rows: [{segment: shops, schema_name: ws_elm, client_id: elm}]
      - input: ref('step_location_freshness')
        format: sql
        rows: select 'shops' as segment, 'ws_elm' as schema_name, '/elm' as location
      - input: ref('outstage_locations')
        rows: [{location: /elm, manifest_sha256: new, loaded_at: "2026-03-04"}]
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,manifest_sha256,table_name,row_count,changed_at,fingerprint
          /elm,old,orders,1,2026-03-01,s/a
          /elm,new,orders,2,2026-03-05,s/b
          /elm,new,behind,3,2026-03-02,s/c
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,has_client_id,shape_hash
          shops,orders,true,s
          shops,behind,true,s
      - input: ref('outstage_slices')
        format: csv
        rows: |
          segment,table_name,client_id,fingerprint,watermark
          shops,orders,elm,b,2026-02-01
          shops,orders,oak,b,2026-02-02
          shops,behind,elm,d,2026-02-03
    expect:
      format: csv
      rows: |
        table_name,row_count,loaded_at,watermark
        orders,2,2026-03-05,2026-02-01
        behind,3,2026-03-04,

  - name: a_table_is_known_from_its_schema_its_file_or_its_failure
    model: step_table_health
    config: *test
    given:
      - input: ref('outstage_workspaces')
        rows: [{segment: shops, schema_name: ws_elm}]
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          segment,schema_name,table_name,row_count
          shops,ws_elm,orders,1
          shops,ws_elm,former,2
          shops,ws_elm,export_summary,0
          shops,ws_oak,orders,3
      - input: ref('step_listed_tables')
        format: sql
        rows: |
          select *, 'shops' as segment, 'ws_elm' as schema_name, null as changed_at, null as loaded_at, null as watermark
          from (values ('filed', 5)) as given(table_name, row_count)
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,is_retired
          shops,orders,false
          shops,filed,false
          shops,former,true
      - input: ref('step_failing_tables')
        format: sql
        rows: |
          select *, 'shops' as segment, 'ws_elm' as schema_name
          from (values ('orders', 'broken'), ('manifest.json', 'denied')) as given(table_name, message)
    expect:
      format: csv
      rows: |
        table_name,is_retired,row_count,failure
        orders,false,1,broken
        former,true,2,
        filed,false,5,
        manifest.json,false,,denied
