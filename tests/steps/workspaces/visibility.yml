models:
  - name: step_visible_rows
    description: The step visible_rows, for the clients elm and oak.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_descendants_of
    description: The step descendants_of.
    config: *step
  - name: step_entitlements
    description: The step entitlements.
    config: *step

unit_tests:
  - name: a_workspace_sees_the_live_rows_of_exactly_its_clients
    model: step_visible_rows
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, left(md5(lower(trim(x__client_id))), 8) as x__bucket
          from (values
            ('elm', false, 1),
            ('oak', false, 2),
            ('elm', true, 3),
            ('Elm', false, 4),
            ('elm ', false, 5),
            ('', false, 6),
            (null, false, 7)
          ) as given(x__client_id, x__deleted, id)
    expect:
      rows: [{id: 1}, {id: 2}]

  - name: a_parent_has_the_clients_of_every_level_below_it_in_its_segment
    model: step_descendants_of
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,parent_schema
          shops,top,t,
          shops,mid,,top
          shops,leaf,elm,mid
          banks,foreign,oak,top
    expect:
      rows: [{schema_name: top, client_id: elm}, {schema_name: mid, client_id: elm}]

  - name: a_parents_slices_add_up_and_a_shared_object_counts_once
    model: step_entitlements
    config: *test
    given:
      - input: ref('outstage_workspaces')
        rows: [{segment: shops, schema_name: top, client_id: elm}]
      - &descendants_of
        input: ref('step_descendants_of')
        format: sql
        rows: select 'top' as schema_name, 'oak' as client_id
      - &objects
        input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,has_client_id,snapshot_name,shape_hash
          shops,orders,true,s,h
          shops,days,false,d,h
          shops,unloaded,,,
          banks,loans,true,l,h
      - &slices
        input: ref('outstage_slices')
        rows:
          - {snapshot_name: s, shape_hash: h, client_id: elm, row_count: 2, fingerprint: 2/10}
          - {snapshot_name: s, shape_hash: h, client_id: oak, row_count: 3, fingerprint: 3/-4}
          - {snapshot_name: s, shape_hash: h, client_id: ash, row_count: 9, fingerprint: 9/9}
          - {snapshot_name: s, shape_hash: wider, client_id: elm, row_count: 2, fingerprint: 2/77}
          - {snapshot_name: d, shape_hash: h, client_id: '', row_count: 1, fingerprint: 1/7}
    expect:
      rows:
        - {table_name: orders, slice_ids: '["elm","oak"]', row_count: 5, fingerprint: h/5/6}
        - {table_name: days, slice_ids: '[""]', row_count: 1, fingerprint: h/1/7}
        - {table_name: unloaded, slice_ids: null, row_count: 0, fingerprint: null}

  - name: a_workspace_with_no_client_is_entitled_only_to_shared_objects
    model: step_entitlements
    config: *test
    given:
      - input: ref('outstage_workspaces')
        rows: [{segment: shops, schema_name: anon, client_id: null}]
      - *descendants_of
      - *objects
      - *slices
    expect:
      rows:
        - {table_name: orders, slice_ids: null, row_count: 0}
        - {table_name: days, slice_ids: '[""]', row_count: 1}
        - {table_name: unloaded, slice_ids: null, row_count: 0}
