models:
  - name: input_scanned_tables
    description: The fingerprint of what each workspace's table holds.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_expected_tables
    description: The step expected_tables, for the table orders of the segment shops.
    config: *step
  - name: step_workspace_mismatches
    description: The step workspace_mismatches.
    config: *step

unit_tests:
  - name: a_live_workspace_is_expected_to_hold_the_visible_rows_of_its_client
    model: step_expected_tables
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,workspace_id,schema_name,client_id,is_retired
          shops,elm,elm,elm,false
          shops,no_rows,no_rows,Elm,false
          shops,no_client,no_client,,false
          shops,retired,retired,oak,true
          banks,foreign,foreign,elm,false
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,identifier,has_client_id
          shops,orders,ORDERS,true
          shops,items,ITEMS,true
          banks,orders,ORDERS,true
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('elm', 'ORDERS'),
            ('no_rows', 'ORDERS'),
            ('no_client', 'ITEMS')
          ) as given(schema_name, identifier)
      - {input: ref('outstage_slices'), rows: []}
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', false, 'a'),
            ('elm', true, 'b'),
            ('oak', false, 'c')
          ) as given(x__client_id, x__deleted, note)
    expect:
      format: sql
      rows: |
        select *, workspace_id as schema_name, 'orders' as table_name
        from (values
          ('elm', 'ORDERS', '1/' || md5_number_lower(create_sort_key('', 'asc nulls last', 'a', 'asc nulls last'))),
          ('no_rows', 'ORDERS', null),
          ('no_client', null, null)
        ) as wanted(workspace_id, identifier, fingerprint)

  - name: a_table_that_is_missing_or_holds_other_rows_is_a_mismatch
    model: step_workspace_mismatches
    config: *test
    given:
      - input: ref('step_expected_tables')
        format: sql
        rows: |
          select *, workspace_id as schema_name, 'orders' as table_name
          from (values
            ('sound', 'orders', '1/7'),
            ('empty', 'orders', null),
            ('missing', null, null),
            ('edited', 'orders', '1/7'),
            ('truncated', 'orders', '1/7'),
            ('filled', 'orders', null)
          ) as given(workspace_id, identifier, fingerprint)
      - input: ref('input_scanned_tables')
        format: sql
        rows: |
          select * from (values
            ('sound', '1/7'),
            ('empty', null),
            ('edited', '1/8'),
            ('truncated', null),
            ('filled', '1/7')
          ) as given(schema_name, fingerprint)
    expect:
      format: csv
      rows: |
        code,subject,message
        missing_table,missing,missing/orders is missing
        altered_table,edited,edited/orders differs from its slice
        altered_table,truncated,truncated/orders differs from its slice
        altered_table,filled,filled/orders differs from its slice
