models:
  - name: step_known_versions
    description: The step known_versions.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_unlisted_versions
    description: The step unlisted_versions.
    config: *step
  - name: step_recovered_objects
    description: The step recovered_objects, with snapshots in the schema main.
    config: *step
  - name: step_recovered_workspaces
    description: The step recovered_workspaces.
    config: *step
  - name: step_recovered_workspace_tables
    description: The step recovered_workspace_tables.
    config: *step

unit_tests:
  - name: a_snapshot_is_known_once_from_either_table
    model: step_known_versions
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_object_versions')
        format: csv
        rows: |
          segment,table_name,snapshot_name
          shops,orders,orders_v2
          shops,orders,orders_v3
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          segment,table_name,snapshot_name
          shops,orders,orders_v1
          shops,orders,orders_v1
          shops,orders,orders_v2
          shops,items,
    expect:
      format: csv
      rows: |
        segment,table_name,snapshot_name
        shops,orders,orders_v1
        shops,orders,orders_v2
        shops,orders,orders_v3

  - name: a_snapshot_that_an_object_or_a_view_reads_is_listed_once
    model: step_unlisted_versions
    config: *test
    given:
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,snapshot_name
          shops,orders,orders_v3
          shops,items,items_v1
          shops,never_loaded,
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          segment,table_name,load_as,snapshot_name
          shops,orders,view,orders_v3
          shops,orders,view,orders_v2
          shops,orders,table,orders_v1
      - input: ref('outstage_object_versions')
        format: csv
        rows: |
          snapshot_name
          items_v1
    expect:
      format: csv
      rows: |
        segment,table_name,snapshot_name
        shops,orders,orders_v2
        shops,orders,orders_v3

  - name: an_object_returns_with_its_newest_snapshot_and_in_doubt_as_split_by_client
    model: step_recovered_objects
    config: *test
    given:
      - input: ref('step_known_versions')
        format: sql
        rows: |
          select * from (values
            ('shops', 'orders', 'orders_v9'),
            ('shops', 'orders', 'orders_v10'),
            ('shops', 'orders', 'orders_v11'),  -- claimed, but never created here
            ('shops', 'page_views', 'page_views_v1'),
            ('shops', 'calendar', 'calendar_v1'),
            ('banks', 'orders', 'empty_v1'),
            ('shops', 'dropped', 'dropped_v1')
          ) as given(segment, table_name, snapshot_name)
      - input: ref('outstage_fields')
        format: csv
        rows: |
          segment,table_name,is_key
          shops,orders,true
          shops,orders,true
          shops,page_views,false
          shops,calendar,true
      - input: ref('outstage_slices')
        format: sql
        rows: |
          select * from (values
            ('shops', 'orders', 'elm', date '2026-03-01'),
            ('shops', 'orders', 'oak', date '2026-03-01'),
            ('shops', 'page_views', 'elm', date '2026-03-01'),
            ('shops', 'calendar', '', null)
          ) as given(segment, table_name, client_id, watermark)
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('main', 'orders_v9'),
            ('main', 'ORDERS_V10'),
            ('copy', 'orders_v11'),
            ('main', 'page_views_v1'),
            ('main', 'calendar_v1'),
            ('main', 'empty_v1')
          ) as given(schema_name, identifier)
    expect:
      format: sql
      rows: |
        select *, table_name as identifier, table_name as object_name, has_client_id as once_had_client_id,
          false as is_retired, null as shape_hash
        from (values
          ('shops', 'orders', 'orders_v10', 10, true, 'upsert'),
          ('shops', 'page_views', 'page_views_v1', 1, true, 'append'),
          ('shops', 'calendar', 'calendar_v1', 1, false, 'full'),
          ('banks', 'orders', 'empty_v1', 1, true, null)
        ) as wanted(segment, table_name, snapshot_name, snapshot_version, has_client_id, load_mode)

  - name: a_workspace_returns_as_its_latest_load_knew_it_and_its_schema_is_not_claimed
    model: step_recovered_workspaces
    config: *test
    given:
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          segment,workspace_id,client_id,schema_name,reader_role,table_name,loaded_at
          banks,elm,former,ws_elm,old_reader,items,2026-03-01
          shops,elm,current,ws_elm,reader,orders,2026-03-02
          banks,elm,unloaded,ws_elm,old_reader,calendar,
          shops,oak,oak,ws_oak,,orders,
    expect:
      format: csv
      rows: |
        segment,workspace_id,client_id,schema_name,reader_role,is_retired,created_schema
        shops,elm,current,ws_elm,reader,false,false
        shops,oak,oak,ws_oak,,false,false

  - name: only_a_table_that_a_load_wrote_and_that_still_exists_returns_as_pending
    model: step_recovered_workspace_tables
    config: *test
    given:
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          segment,schema_name,table_name,row_count
          shops,ws_elm,orders,0
          shops,ws_elm,items,3
          shops,ws_oak,orders,
          shops,ws_oak,items,3
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,workspace_id,client_id,schema_name
          shops,elm,c1,ws_elm
          shops,oak,c2,ws_oak
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,identifier,snapshot_name
          shops,orders,ORDERS,orders_v1
          shops,items,ITEMS,items_v2
          banks,items,ITEMS,foreign_v1
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('ws_elm', 'ORDERS', 'table'),
            ('ws_elm', 'ITEMS', 'view'),
            ('ws_oak', 'ORDERS', 'table')  -- somebody else's
          ) as given(schema_name, identifier, kind)
    expect:
      format: csv
      rows: |
        workspace_id,client_id,table_name,snapshot_name,load_as,is_granted,is_pending,has_unreported_change
        elm,c1,orders,orders_v1,table,false,true,false
        elm,c1,items,items_v2,view,false,true,false
