models:
  - name: step_known_versions
    description: The step known_versions.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_unlisted_versions
    description: The step unlisted_versions.
    config: *step
  - name: step_newest_snapshots
    description: The step newest_snapshots, with snapshots in the schema main.
    config: *step
  - name: step_snapshot_contents
    description: The step snapshot_contents.
    config: *step
  - name: step_recovered_objects
    description: The step recovered_objects.
    config: *step
  - name: step_unclaimed_tables
    description: The step unclaimed_tables.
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

  - name: the_newest_snapshot_is_the_highest_version_that_exists_here
    model: step_newest_snapshots
    config: *test
    given:
      - input: ref('step_known_versions')
        format: sql
        rows: |
          select * from (values
            ('shops', 'orders', 'orders_v9'),
            ('shops', 'orders', 'orders_v10'),
            ('shops', 'orders', 'orders_v11'),  -- claimed, but never created here
            ('banks', 'orders', 'other_v1'),
            ('shops', 'dropped', 'dropped_v1')
          ) as given(segment, table_name, snapshot_name)
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('main', 'orders_v9'), ('main', 'ORDERS_V10'), ('copy', 'orders_v11'), ('main', 'other_v1')
          ) as given(schema_name, identifier)
    expect:
      format: csv
      rows: |
        segment,table_name,snapshot_name,snapshot_version
        shops,orders,orders_v10,10
        banks,orders,other_v1,1

  - name: a_snapshot_of_no_client_with_times_is_a_shared_incremental_objects
    model: step_snapshot_contents
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: select '' as x__client_id, timestamp '2026-03-01' as x__timestamp
    expect:
      rows: [{snapshot_name: orders_v2, has_client_id: false, has_timestamp: true}]

  - name: an_empty_snapshot_tells_nothing
    model: step_snapshot_contents
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: select '' as x__client_id, timestamp '2026-03-01' as x__timestamp where false
    expect:
      rows: [{snapshot_name: orders_v2, has_client_id: null, has_timestamp: null}]

  - name: an_object_returns_as_its_snapshot_shows_it_and_in_doubt_as_split_by_client
    model: step_recovered_objects
    config: *test
    given:
      - input: ref('step_snapshot_contents')
        format: sql
        rows: |
          select *, 'v1' as snapshot_name, 1 as snapshot_version
          from (values
            ('shops', 'orders', true, true),
            ('shops', 'page_views', true, true),
            ('shops', 'calendar', false, false),
            ('banks', 'orders', null, null)
          ) as given(segment, table_name, has_client_id, has_timestamp)
      - input: ref('outstage_fields')
        format: csv
        rows: |
          segment,table_name,is_key
          shops,orders,true
          shops,orders,true
          shops,page_views,false
          shops,calendar,true
    expect:
      format: csv
      rows: |
        segment,object_name,has_client_id,once_had_client_id,load_mode,shape_hash
        shops,orders,true,true,upsert,
        shops,page_views,true,true,append,
        shops,calendar,false,false,full,
        banks,orders,true,true,,

  - name: a_table_is_unclaimed_if_only_its_name_and_place_say_that_it_is_outstages
    model: step_unclaimed_tables
    config: *test
    given:
      - {input: ref('outstage_workspaces'), rows: [{schema_name: ws_elm}]}
      - {input: ref('outstage_objects'), rows: [{identifier: orders}, {identifier: retired}]}
      - {input: ref('outstage_workspace_tables'), rows: [{schema_name: ws_elm, identifier: orders}]}
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('ws_elm', 'orders'), ('ws_elm', 'retired'), ('ws_elm', 'notes'), ('staging', 'retired')
          ) as given(schema_name, identifier)
    expect:
      rows: [{name: ws_elm.retired}]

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
      - {input: ref('outstage_workspace_summaries'), rows: [{owner: ws_elm/c1}]}
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('ws_elm', 'ORDERS', 'table'),
            ('ws_elm', 'ITEMS', 'view'),
            ('ws_elm', 'export_summary', 'view'),
            ('ws_oak', 'export_summary', 'view'),
            ('ws_oak', 'ORDERS', 'table')  -- somebody else's
          ) as given(schema_name, identifier, kind)
    expect:
      format: csv
      rows: |
        workspace_id,client_id,table_name,snapshot_name,load_as,is_granted,is_pending,has_unreported_change
        elm,c1,orders,orders_v1,table,false,true,false
        elm,c1,items,items_v2,view,false,true,false
        elm,c1,export_summary,outstage_workspace_summaries,view,false,true,false
