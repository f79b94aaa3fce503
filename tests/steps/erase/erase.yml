models:
  - name: step_erased_slices
    description: The step erased_slices.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_erasure_receipt
    description: The step erasure_receipt.
    config: *step
  - name: step_unerased_places
    description: The step unerased_places.
    config: *step

unit_tests:
  - name: a_stored_deletion_is_erased_but_was_not_visible
    model: step_erased_slices
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values ('elm', false), ('elm', true), ('oak', false)) as given(x__client_id, x__deleted)
    expect:
      format: csv
      rows: |
        client_id,row_count,visible_count
        elm,2,1
        oak,1,1

  - name: the_receipt_has_a_parents_table_and_old_files
    model: step_erasure_receipt
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,parent_schema
          shops,top,elm,
          shops,leaf,oak,top
          shops,other,ash,
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,has_client_id
          shops,orders,true
      - input: ref('outstage_slices')
        format: csv
        rows: |
          segment,table_name,client_id,row_count
          shops,orders,elm,1
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          segment,schema_name,table_name,identifier,load_as,is_tainted
          shops,top,orders,orders,table,true
          shops,leaf,orders,orders,view,true
          shops,other,orders,orders,table,false
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,schema_name,manifest_sha256
          here,shops,leaf,m
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,manifest_sha256,table_name,path,is_tainted
          here,m,orders,new,true
          here,p,orders,old,true
          here,m,days,d,false
    expect:
      format: csv
      rows: |
        kind,place,row_count,file_count
        snapshot,out_orders,3,
        table,top.orders,2,
        view,leaf.orders,2,
        files,here,2,2

  - name: whatever_is_tainted_or_old_is_listed
    model: step_unerased_places
    config: *test
    given:
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,snapshot_name
          shops,orders,v2
      - input: ref('outstage_object_versions')
        format: csv
        rows: |
          segment,table_name,snapshot_name
          shops,orders,v1
          shops,orders,v2
          shops,unconcerned,v9
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          segment,is_tainted
          shops,true
          shops,false
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment
          a,banks
          b,banks
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,is_tainted
          a,true
    expect:
      format: csv
      rows: |
        code,subject
        tainted_table,shops
        tainted_files,banks
        old_snapshot,shops
