models:
  - name: step_wanted_tables
    description: The step wanted_tables, for the segment shops loaded as tables.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_wanted_tables_view
    description: The step wanted_tables, for a segment loaded as views.
    config: *step
  - name: step_wanted_tables_full
    description: The step wanted_tables, with --full --workspace elm.
    config: *step
  - name: step_publish_plan
    description: The step publish_plan.
    config: *step

unit_tests:
  - name: a_table_is_published_if_it_differs_and_granted_if_its_reader_lacks_it
    model: step_wanted_tables
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,reader_role,is_retired
          shops,steady,elm,reader,false
          shops,joins,Elm,reader,false
          shops,behind,elm,,false
          shops,pending,elm,,false
          shops,emptied,elm,,false
          shops,dropped,elm,reader,false
          shops,was_view,elm,reader,false
          shops,new_reader,elm,reader,false
          shops,retired,elm,reader,true
          banks,foreign,elm,reader,false
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,identifier,snapshot_name,shape_hash,has_client_id,is_retired
          shops,orders,orders,v2,shape,true,false
          shops,retired,retired,v1,shape,true,true
          banks,orders,orders,v1,shape,true,false
      - input: ref('outstage_slices')
        format: csv
        rows: |
          segment,table_name,client_id,row_count,fingerprint
          shops,orders,elm,3,new
          banks,orders,Elm,9,foreign
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          schema_name,table_name,fingerprint,snapshot_name,is_pending,is_granted,reader_role
          steady,orders,shape/new,v1,false,true,reader
          behind,orders,shape/old,v2,false,false,
          pending,orders,shape/new,v2,true,false,
          emptied,orders,,v2,false,false,
          dropped,orders,shape/new,v2,false,true,reader
          was_view,orders,shape/new,v2,false,true,reader
          new_reader,orders,shape/new,v2,false,false,
      - input: ref('input_catalog')
        format: sql
        rows: |
          select *, 'orders' as identifier, case when schema_name = 'was_view' then 'view' else 'table' end as kind
          from (values
            ('steady'), ('behind'), ('pending'), ('emptied'), ('was_view'), ('new_reader')
          ) as given(schema_name)
      - input: ref('input_failures')
        format: sql
        rows: |
          select '' as schema_name, '' as table_name, '' as message where false
    expect:
      format: csv
      rows: |
        schema_name,slice_id,row_count,is_changed,must_publish,must_grant
        steady,elm,3,false,false,false
        joins,Elm,0,true,true,true
        behind,elm,3,true,true,false
        pending,elm,3,false,true,false
        emptied,elm,3,true,true,false
        dropped,elm,3,false,true,true
        was_view,elm,3,false,true,true
        new_reader,elm,3,false,false,true

  - name: a_failure_stops_its_own_table_or_workspace_and_no_other
    model: step_wanted_tables
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,reader_role,is_retired
          shops,elm,elm,reader,false
          shops,no_client,,reader,false
          shops,stuck,oak,reader,false
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,object_name,table_name,identifier,shape_hash,has_client_id,is_retired
          shops,out_orders,orders,orders,shape,true,false
          shops,out_days,days,days,shape,false,false
          shops,out_broken,broken,broken,,,false
      - {input: ref('outstage_slices'), rows: []}
      - {input: ref('outstage_workspace_tables'), rows: []}
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values ('elm', 'days', 'table')) as given(schema_name, identifier, kind)
      - input: ref('input_failures')
        format: sql
        rows: |
          select * from (values
            (null, 'broken', 'Unreadable.'),
            ('stuck', null, 'Not emptied.'),
            ('stuck', null, 'Not revoked.')
          ) as given(schema_name, table_name, message)
    expect:
      rows:
        - {schema_name: elm, table_name: orders, must_publish: true, must_grant: true, failure: null}
        - {schema_name: elm, table_name: broken, must_publish: false, must_grant: false, failure: Unreadable.}
        - schema_name: elm
          table_name: days
          must_publish: false
          must_grant: false
          failure: elm.days exists and Outstage did not create it. Drop or rename it.
        - schema_name: no_client
          table_name: orders
          must_publish: false
          must_grant: false
          failure: The workspace has no client ID, and out_orders has x__client_id. Give it a client_id in the registry.
        - {schema_name: no_client, table_name: days, must_publish: true, must_grant: true, failure: null}
        - {schema_name: no_client, table_name: broken, must_publish: false, must_grant: false, failure: Unreadable.}
        - {schema_name: stuck, table_name: orders, must_publish: false, must_grant: false, failure: Not emptied.}
        - {schema_name: stuck, table_name: days, must_publish: false, must_grant: false, failure: Not emptied.}
        - {schema_name: stuck, table_name: broken, must_publish: false, must_grant: false, failure: Unreadable.}

  - name: a_view_is_published_again_for_a_new_snapshot_but_not_for_new_rows
    model: step_wanted_tables_view
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,is_retired
          shops,new_rows,elm,false
          shops,new_snapshot,oak,false
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,identifier,snapshot_name,shape_hash,has_client_id,is_retired
          shops,days,days,v2,shape,false,false
      - input: ref('outstage_slices')
        format: sql
        rows: |
          select * from (values
            ('shops', 'days', '', 7, 56, 'new', null)
          ) as given(segment, table_name, client_id, row_count, byte_count, fingerprint, watermark)
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          schema_name,table_name,fingerprint,snapshot_name,is_pending
          new_rows,days,shape/old,v2,false
          new_snapshot,days,shape/new,v1,false
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('new_rows', 'days', 'view'),
            ('new_snapshot', 'days', 'view')
          ) as given(schema_name, identifier, kind)
    expect:
      rows:
        - {schema_name: new_rows, slice_id: "", row_count: 7, is_changed: true, must_publish: false}
        - {schema_name: new_snapshot, slice_id: "", row_count: 7, is_changed: false, must_publish: true}

  - name: full_publishes_and_grants_a_steady_table_of_the_chosen_workspace_alone
    model: step_wanted_tables_full
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,workspace_id,schema_name,client_id,reader_role,is_retired
          shops,Elm,ws_elm,c1,reader,false
          shops,oak,ws_oak,c2,reader,false
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,identifier,shape_hash,has_client_id,is_retired
          shops,orders,orders,shape,true,false
      - {input: ref('outstage_slices'), rows: []}
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          schema_name,table_name,fingerprint,is_pending,is_granted
          ws_elm,orders,shape/0,false,true
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values ('ws_elm', 'orders', 'table')) as given(schema_name, identifier, kind)
    expect:
      format: csv
      rows: |
        workspace_id,is_changed,must_publish,must_grant
        Elm,false,true,true

  - name: a_schema_is_prepared_once_and_each_due_table_is_published_or_granted
    model: step_publish_plan
    config: *test
    given:
      - input: ref('step_wanted_tables')
        format: sql
        rows: |
          select * from (values
            ('joins', 'items', true, true),
            ('joins', 'orders', true, true),
            ('known', 'days', false, false),
            ('known', 'items', true, false),
            ('known', 'orders', false, true),
            ('no_reader', 'orders', true, false),
            ('failed', 'orders', false, false)
          ) as given(schema_name, table_name, must_publish, must_grant)
      - input: ref('input_schemas')
        format: sql
        rows: |
          select * from (values ('known'), ('no_reader')) as given(schema_name)
    expect:
      format: csv
      rows: |
        action,schema_name,table_name
        create,joins,items
        grant_usage,joins,items
        publish,joins,items
        publish,joins,orders
        grant_usage,known,orders
        publish,known,items
        grant,known,orders
        publish,no_reader,orders

  - name: a_new_share_is_granted_unless_another_workspace_still_has_it
    model: step_wanted_tables
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,reader_role,snowflake_share,is_retired
          shops,steady,c1,,first,false
          shops,gains,c2,reader,second,false
          shops,waits,c3,,third,false
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,identifier,shape_hash,has_client_id,is_retired
          shops,orders,orders,shape,true,false
      - {input: ref('outstage_slices'), rows: []}
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          workspace_id,schema_name,table_name,is_granted,reader_role,snowflake_share
          steady,steady,orders,true,,first
          gains,gains,orders,true,reader,
          former,former,orders,true,,third
      - input: ref('input_catalog')
        format: sql
        rows: |
          select *, 'orders' as identifier, 'table' as kind from (values ('steady'), ('gains')) as given(schema_name)
      - input: ref('input_failures')
        format: sql
        rows: |
          select '' as schema_name, '' as table_name, '' as message where false
    expect:
      rows:
        - {schema_name: steady, must_grant: false, failure: null}
        - {schema_name: gains, must_grant: true, failure: null}
        - schema_name: waits
          must_grant: false
          failure: >-
            The share third is still granted the workspace former. Run that workspace's segment, which revokes it, then
            this one.
