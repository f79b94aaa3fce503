models:
  - name: step_tainted_locations
    description: The step tainted_locations.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_purge_listings
    description: The step purge_listings.
    config: *step
  - name: step_restore_listings
    description: The step restore_listings.
    config: *step
  - name: step_taint_warnings
    description: The step taint_warnings.
    config: *step

unit_tests:
  - name: a_location_is_served_only_while_its_workspace_and_client_last
    model: step_tainted_locations
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,schema_name,client_id,target_name,is_retired
          served,shops,a,elm,prod,false
          former,shops,a,elm,prod,true
          handed_over,shops,b,oak,prod,false
          other_target,shops,a,elm,dev,false
          clean,shops,a,elm,prod,false
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,is_tainted
          served,true
          former,true
          handed_over,true
          other_target,true
          clean,false
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,is_retired
          shops,a,elm,false
          shops,b,ash,false
    expect:
      format: csv
      rows: |
        location,is_served
        served,true
        former,false
        handed_over,false

  - name: a_purge_lists_only_tables_whose_whole_file_is_clean
    model: step_purge_listings
    config: *test
    given:
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,manifest_sha256
          parquet,m
          one_file,m
          only_previous,m
          clean,m
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,manifest_sha256,table_name,path,is_tainted
          parquet,m,orders,o,true
          parquet,m,days,d,false
          one_file,m,orders,all,true
          one_file,m,days,all,false
          only_previous,p,orders,old,true
          only_previous,m,orders,new,false
          clean,m,orders,o,false
    expect:
      format: csv
      rows: |
        location,table_name
        parquet,days
        one_file,
        only_previous,orders

  - name: only_what_the_purge_took_is_restored
    model: step_restore_listings
    config: *test
    given:
      - input: ref('step_offered_tables')
        format: sql
        rows: |
          select *, false as must_rewrite, true as is_loaded from (values
          ('a', 'orders', false), ('a', 'days', true), ('a', 'never_listed', false), ('whole', 'days', true)
          ) as given(location, table_name, is_listed)
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,table_name
          a,orders
          a,days
          whole,days
    expect:
      format: csv
      rows: |
        location,table_name,is_due
        a,orders,true
        a,days,false

  - name: tainted_files_are_told_by_their_own_segment
    model: step_taint_warnings
    config: *test
    given:
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,is_tainted
          a,true
          b,true
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,target_name
          a,shops,prod
          b,banks,prod
          c,shops,dev
    expect:
      format: csv
      rows: |
        code,subject
        tainted_files,shops
