models:
  - name: input_warnings
    description: The warnings of a load, each with its topic.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_unregistered_clients
    description: The step unregistered_clients.
    config: *step
  - name: step_load_warnings
    description: The step load_warnings, for the segment shops.
    config: *step
  - name: step_segment_warnings
    description: The step segment_warnings, for the segment shops beside banks.
    config: *step
  - name: step_load_results
    description: The step load_results, for the run r1.
    config: *step

unit_tests:
  - name: a_client_with_rows_and_no_live_workspace_in_any_segment_is_unregistered
    model: step_unregistered_clients
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_slices')
        format: sql
        rows: |
          select * from (values
            ('shops', 'orders', 'elm', 1),
            ('shops', 'orders', 'Elm', 2),
            ('shops', 'orders', 'retired', 3),
            ('shops', 'orders', 'in_banks', 4),
            ('shops', 'orders', 'all_deleted', 0),
            ('shops', 'days', '', 5),
            ('shops', 'left_stage', 'oak', 6)
          ) as given(segment, table_name, client_id, row_count)
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,object_name,has_client_id,is_retired
          shops,orders,out_orders,true,false
          shops,days,out_days,false,false
          shops,left_stage,out_left_stage,true,true
          banks,orders,out_orders,true,false
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,client_id,is_retired
          shops,elm,false
          shops,retired,true
          banks,in_banks,false
    expect:
      format: csv
      rows: |
        segment,object_name,client_id,row_count
        shops,out_orders,Elm,2
        shops,out_orders,retired,3

  - name: objects_that_loaded_keep_their_warnings_and_unregistered_rows_are_counted
    model: step_load_warnings
    config: *test
    given:
      - input: ref('step_object_findings')
        format: sql
        rows: |
          select * from (values
            ('warning', 'history_retyped', 'out_orders', 'it was cast.'),
            ('warning', 'history_retyped', 'out_broken', 'it was cast.'),
            ('problem', 'no_fields', 'out_bare', 'it is bare.')
          ) as given(topic, code, subject, message)
      - input: ref('step_unregistered_clients')
        format: sql
        rows: |
          select * from (values
            ('shops', 'out_orders', 'oak', 1234000),
            ('shops', 'out_orders', 'elm', 567),
            ('shops', 'out_items', 'elm', 1),
            ('banks', 'out_orders', 'ash', 1)
          ) as given(segment, object_name, client_id, row_count)
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,object_name
          shops,orders,out_orders
          shops,broken,out_broken
      - input: ref('input_failures')
        format: sql
        rows: |
          select * from (values
            (null, 'broken'),
            ('ws_elm', 'orders')  -- the object itself did load
          ) as given(schema_name, table_name)
    expect:
      rows:
        - code: history_retyped
          subject: out_orders
          message: >-
            out_orders: it was cast.
        - code: unregistered_clients
          subject: out_orders
          message: >-
            out_orders: no workspace for 1,234,567 rows of 2 unregistered clients, such as elm. See
            outstage_unregistered_clients.
        - code: unregistered_clients
          subject: out_items
          message: >-
            out_items: no workspace for 1 row of 1 unregistered client, such as elm. See outstage_unregistered_clients.

  - name: a_segment_tells_of_what_is_retired_here_or_removed_and_of_shared_readers
    model: step_segment_warnings
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,workspace_id,reader_role,is_retired
          shops,a,alone,true
          shops,b,,true
          shops,c,,true
          shops,d,,true
          removed,e,,true
          shops,f,,true
          banks,g,,true
          shops,h,alone,false
          shops,i,both,false
          banks,j,both,false
          shops,k,,false
          shops,l,,false
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,object_name,is_retired
          shops,out_live,false
          shops,out_old,true
          banks,out_old,true
          removed,out_live,false
      - input: ref('input_failures')
        format: sql
        rows: |
          select * from (values
            ('revoke', 'Not revoked.'),
            ('revoke_usage', 'Not revoked.'),
            ('freeze', 'Not frozen.'),
            ('publish', 'Not published.')
          ) as given(action, message)
    expect:
      rows:
        - code: retired_workspaces
          subject: shops
          message: >-
            Retired workspaces get no new data: a, b, c, d, e and 1 more. To drop them: outstage prune
        - code: retired_objects
          subject: shops
          message: >-
            Objects that have left the stage or the settings get no new data: removed/out_live, shops/out_old. To drop
            their tables: outstage prune
        - code: shared_reader_role
          subject: shops
          message: >-
            A reader_role that is named by several workspaces sees all their clients' data: both.
        - code: failed_handover
          subject: shops
          message: Not revoked.
        - code: failed_handover
          subject: shops
          message: Not frozen.

  - name: each_table_has_its_own_outcome_and_a_warning_stands_on_the_first_workspace_alone
    model: step_load_results
    config: *test
    given:
      - input: ref('step_wanted_tables')
        format: sql
        rows: |
          select *, 'shops' as segment, workspace_id as schema_name, 'out_' || table_name as object_name,
            80 as byte_count
          from (values
            ('ash', 'items', null, true, false),
            ('ash', 'orders', null, false, true),
            ('elm', 'items', null, false, false),
            ('elm', 'orders', null, true, true),
            ('oak', 'items', 'No client.', false, true),
            ('oak', 'orders', null, true, true)
          ) as given(workspace_id, table_name, failure, must_publish, is_changed)
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          schema_name,table_name,row_count,has_unreported_change
          ash,items,1,false
          ash,orders,2,true
          elm,items,3,true
          elm,orders,4,false
      - input: ref('input_failures')
        format: sql
        rows: |
          select * from (values
            ('elm', 'orders', 'Not published.'),
            ('oak', null, 'No schema.'),
            ('oak', null, 'Not granted.')
          ) as given(schema_name, table_name, message)
      - input: ref('input_warnings')
        format: sql
        rows: |
          select * from (values
            ('object', 'a', 'out_orders', 'say "hi"'),
            ('segment', 'b', 'shops', 'retired'),
            ('stage', 'c', 'shops', 'unlisted')
          ) as given(topic, code, subject, message)
    expect:
      format: csv
      rows: |
        run_id,workspace_id,table_name,status,message,updated,row_count,byte_count,warnings,warning_codes
        r1,ash,items,Success,,false,1,80,"[""retired"",""unlisted""]","[""b"",""c""]"
        r1,ash,orders,Success,,true,2,80,["say \"hi\""],["a"]
        r1,elm,items,Success,,true,3,0,[],
        r1,elm,orders,Fail,Not published.,false,4,0,[],
        r1,oak,items,Fail,No client.,false,,0,[],
        r1,oak,orders,Fail,No schema.,false,,0,[],
