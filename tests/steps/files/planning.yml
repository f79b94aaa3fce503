models:
  - name: step_offered_tables
    description: The step offered_tables.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_load_listings
    description: The step load_listings.
    config: *step
  - name: step_withdrawal_listings
    description: The step withdrawal_listings, while pruning.
    config: *step
  - name: step_file_plan
    description: The step file_plan.
    config: *step

unit_tests:
  - name: a_location_is_offered_its_own_clients_slice_of_what_has_loaded
    model: step_offered_tables
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_held_locations')
        format: sql
        rows: |
          select *, 'shops' as segment, 'm' as manifest_sha256, 'older' as previous_sha256, 'csv' as file_format,
            true as escapes_formulas, location as schema_name
          from (values ('/elm', 'elm', true), ('/none', null, true), ('/changing', 'oak', false))
            as given(location, client_id, is_own)
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,manifest_sha256,table_name,path,file_format,escapes_formulas
          /elm,m,orders,a,csv,false
          /elm,older,days,b,csv,true
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,shape_hash,has_client_id,is_retired
          shops,orders,s,true,false
          shops,days,s,false,false
          shops,broken,s,true,false
      - input: ref('outstage_slices')
        format: csv
        rows: |
          segment,table_name,client_id,row_count,fingerprint
          shops,orders,elm,2,e
          shops,orders,Elm,9,other
      - input: ref('input_failures')
        format: sql
        rows: |
          select * from (values (null, 'broken'), ('elm', 'orders')) as given(schema_name, table_name)
    expect:
      format: csv
      rows: |
        location,table_name,fingerprint,row_count,is_loaded,is_listed,must_rewrite
        /elm,orders,s/e,2,true,true,true
        /elm,days,s/0,0,true,false,false
        /elm,broken,s/0,0,false,false,false
        /none,orders,s/0,0,false,false,false
        /none,days,s/0,0,true,false,false
        /none,broken,s/0,0,false,false,false

  - name: a_manifest_is_due_when_a_loaded_table_differs_and_keeps_what_failed
    model: step_load_listings
    config: *test
    given:
      - input: ref('step_offered_tables')
        format: sql
        rows: |
          select *, listed_fingerprint is not null as is_listed, 'new' as fingerprint from (values
            ('/steady', 'orders', true, 'new', false),
            ('/steady', 'failed', false, 'old', false),
            ('/behind', 'orders', true, 'old', false),
            ('/behind', 'days', true, 'new', false),
            ('/behind', 'failed', false, 'old', false),
            ('/behind', 'never_loaded', false, null, false),
            ('/reformatted', 'failed', false, 'new', true)
          ) as given(location, table_name, is_loaded, listed_fingerprint, must_rewrite)
    expect:
      format: csv
      rows: |
        location,table_name,is_due
        /behind,orders,true
        /behind,days,false
        /behind,failed,false
        /reformatted,failed,true

  - name: a_new_owner_withdraws_every_table_and_a_prune_the_retired_ones
    model: step_withdrawal_listings
    config: *test
    given:
      - input: ref('step_held_locations')
        format: sql
        rows: |
          select *, cast(null as varchar) as previous_sha256 from (values
            ('/handed_over', false, 'm'), ('/never_written', false, null), ('/elm', true, 'm'), ('/oak', true, 'm')
          ) as given(location, is_own, manifest_sha256)
      - input: ref('step_offered_tables')
        format: sql
        rows: |
          select *, false as must_rewrite from (values
            ('/elm', 'orders', true, false), ('/elm', 'gone', true, true), ('/elm', 'new', false, false),
            ('/oak', 'orders', true, false), ('/oak', 'gone', false, true)
          ) as given(location, table_name, is_listed, is_retired)
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,table_name
          /elm,orders
          /elm,gone
          /oak,orders
    expect:
      format: csv
      rows: |
        location,table_name,is_due
        /handed_over,,false
        /elm,orders,false

  - name: only_due_tables_get_a_new_path_and_no_name_leaves_the_location
    model: step_file_plan
    config: *test
    given:
      - input: ref('step_load_listings')
        format: sql
        rows: |
          select * from (values
            ('/elm', '../x', true), ('/elm', 'days', false), ('/oak', '../x', true), ('/oak', 'days', false)
          ) as given(location, table_name, is_due)
      - input: ref('step_held_locations')
        format: sql
        rows: |
          select *, 'w' as workspace_id, 'w' as schema_name, false as escapes_formulas, 'm' as manifest_sha256, 'p' as previous_sha256
          from (values ('/elm', 'parquet'), ('/oak', 'duckdb')) as given(location, file_format)
      - input: ref('step_offered_tables')
        format: sql
        rows: |
          select *, 'v1' as snapshot_name, 'c' as slice_id, 'new' as fingerprint, 2 as row_count, 9 as logical_bytes,
            false as is_parent
          from (values ('/elm'), ('/oak')) as places(location), (values ('../x'), ('days')) as names(table_name)
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,manifest_sha256,table_name,path,fingerprint,row_count,changed_at
          /elm,m,days,days/kept.parquet,old,1,2026-01-01
          /oak,m,days,old.duckdb,new,2,2026-01-01
    expect:
      format: csv
      rows: |
        location,table_name,must_write,path,row_count,changed_at,has_unreported_change
        /elm,../x,true,___x/9f094df55780b65ce8d6.parquet,2,2026-03-05,true
        /elm,days,false,days/kept.parquet,1,2026-01-01,false
        /oak,../x,true,d186ecf8ff3ebed23f15.duckdb,2,2026-03-05,true
        /oak,days,true,d186ecf8ff3ebed23f15.duckdb,2,2026-01-01,false
