models:
  - name: step_stored_objects
    description: The step stored_objects, with snapshots in the schema main.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_field_changes
    description: The step field_changes, for the segment shops.
    config: *step
  - name: step_published_fields
    description: The step published_fields, for the table orders of the segment shops.
    config: *step
  - name: step_snapshot_plan
    description: The step snapshot_plan, for the segment shops beside banks, with out_reset being reset.
    config: *step
  - name: step_next_snapshot
    description: The step next_snapshot, after orders_v2 in the schema main.
    config: *step
  - name: step_unused_snapshots_plan
    description: The step unused_snapshots_plan, with snapshots in the schema main.
    config: *step

unit_tests:
  - name: an_object_has_a_snapshot_only_if_it_exists_in_the_home_schema
    model: step_stored_objects
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_objects')
        format: csv
        rows: |
          table_name,snapshot_name
          orders,orders_v1
          items,items_v1
          never_loaded,
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values ('main', 'ORDERS_V1'), ('copy', 'items_v1')) as given(schema_name, identifier)
    expect:
      format: csv
      rows: |
        table_name,has_snapshot
        orders,true
        items,false
        never_loaded,false

  - name: fields_are_matched_by_name_and_differ_in_shape_key_or_source
    model: step_field_changes
    config: *test
    given:
      - input: ref('step_stage_fields')
        format: sql
        rows: |
          select * from (values
            ('steady', 'id', 'cp__id', 'INT', 1, true),
            ('steady', null, 'x__client_id', 'TEXT', 1, false),
            ('rebuilt', 'id', 'cp__id', 'INT', 1, true),
            ('added', 'id', 'id', 'INT', 1, false),
            ('added_key', 'id', 'cp__id', 'INT', 1, true),
            ('retyped', 'id', 'id', 'TEXT', 1, false),
            ('moved', 'id', 'id', 'INT', 2, false),
            ('recased', 'ID', 'ID', 'INT', 1, false),
            ('new_role', 'id', 'a__id', 'INT', 1, false),
            ('new_key', 'id', 'id', 'INT', 1, true)
          ) as given(table_name, field_name, column_name, data_type, field_position, is_key)
      - input: ref('outstage_fields')
        format: csv
        rows: |
          segment,table_name,field_name,source_column,data_type,field_position,is_key
          shops,steady,id,cp__id,INT,1,true
          shops,rebuilt,id,,INT,1,
          shops,retyped,id,id,INT,1,false
          shops,moved,id,id,INT,1,false
          shops,recased,id,id,INT,1,false
          shops,new_role,id,id,INT,1,false
          shops,new_key,id,id,INT,1,false
          shops,dropped_key,id,cp__id,INT,1,true
          banks,added,id,id,INT,1,false
    expect:
      format: csv
      rows: |
        table_name,old_name,old_type,new_type,changes_shape,changes_key,changes_source
        rebuilt,id,INT,INT,false,,true
        added,,,INT,true,false,true
        added_key,,,INT,true,true,true
        retyped,id,INT,TEXT,true,false,false
        moved,id,INT,INT,true,false,false
        recased,id,INT,INT,true,false,true
        new_role,id,INT,INT,false,false,true
        new_key,id,INT,INT,false,true,false
        dropped_key,id,INT,,true,true,true

  - name: an_object_publishes_its_own_fields_and_no_control_column
    model: step_published_fields
    config: *test
    given:
      - input: ref('step_stage_fields')
        format: sql
        rows: |
          select * from (values
            ('orders', 1, 'id', 'cp__id', 'key', 'INT', true),
            ('orders', 1, null, 'x__client_id', null, 'TEXT', false),
            ('orders', 2, 'note', 'note', null, 'TEXT', false),
            ('items', 1, 'id', 'cp__id', 'key', 'INT', true)
          ) as given(table_name, field_position, field_name, column_name, field_role, data_type, is_key)
    expect:
      format: csv
      rows: |
        segment,table_name,field_position,field_name,source_column,field_role,data_type,is_key
        shops,orders,1,id,cp__id,key,INT,true
        shops,orders,2,note,note,,TEXT,false

  - name: a_new_shape_rebuilds_the_snapshot_and_keeps_what_history_can_follow
    model: step_snapshot_plan
    config: *test
    given:
      - input: ref('step_stage_layouts')
        format: sql
        rows: |
          select *, 'out_' || table_name as object_name, true as has_client_id, false as is_shared
          from (values
            ('first', 'upsert'), ('mirrored', 'full'), ('steady', 'upsert'), ('new_role', 'append'),
            ('reshaped', 'upsert'), ('reshaped_full', 'full'), ('was_full', 'upsert'), ('reset', 'upsert'),
            ('dropped', 'upsert'), ('recovered', 'upsert'), ('was_shared', 'upsert'), ('global', 'upsert')
          ) as given(table_name, load_mode)
      - input: ref('step_stored_objects')
        format: sql
        rows: |
          select *, 'shops' as segment, 'out_' || table_name as object_name, has_client_id as once_had_client_id,
            'v1' as snapshot_name, 1 as snapshot_version,
            false as has_global_keys, false as needs_recheck
          from (values
            ('mirrored', 'full', 'hash', true, true),
            ('steady', 'upsert', 'hash', true, true),
            ('global', 'upsert', 'hash', true, true),
            ('new_role', 'append', 'hash', true, true),
            ('reshaped', 'upsert', 'hash', true, true),
            ('reshaped_full', 'full', 'hash', true, true),
            ('was_full', 'full', 'hash', true, true),
            ('reset', 'upsert', 'hash', true, true),
            ('dropped', 'upsert', 'hash', false, true),
            ('recovered', 'upsert', null, true, true),
            ('was_shared', 'upsert', 'hash', true, false)
          ) as given(table_name, load_mode, shape_hash, has_snapshot, has_client_id)
      - {input: ref('outstage_fields'), rows: []}
      - input: ref('step_field_changes')
        format: sql
        rows: |
          select * from (values
            ('new_role', false, null),
            ('reshaped', true, false),
            ('reshaped', false, false),
            ('reshaped_full', true, true)
          ) as given(table_name, changes_shape, changes_key)
    expect:
      format: csv
      rows: |
        table_name,method,keeps_history,has_new_fields,has_new_key
        first,rebuild,false,false,false
        mirrored,mirror,false,false,false
        steady,increment,true,false,false
        new_role,increment,true,true,false
        reshaped,rebuild,true,true,false
        reshaped_full,rebuild,false,true,true
        was_full,rebuild,true,false,false
        reset,rebuild,false,false,false
        dropped,rebuild,false,false,false
        recovered,rebuild,true,false,false
        was_shared,rebuild,false,false,false
        global,rebuild,true,false,false

  - name: other_segments_count_until_this_one_has_loaded_the_object
    model: step_snapshot_plan
    config: *test
    given:
      - input: ref('step_stage_layouts')
        format: sql
        rows: |
          select *, 'out_' || table_name as object_name, 'upsert' as load_mode, false as has_client_id, false as is_shared
          from (values ('renamed'), ('renamed_full'), ('in_banks'), ('loaded')) as given(table_name)
      - input: ref('step_stored_objects')
        format: sql
        rows: |
          select *, 'out_' || table_name as object_name, once_had_client_id as has_client_id, 'hash' as shape_hash,
            true as has_snapshot, 'v1' as snapshot_name, 1 as snapshot_version,
            false as has_global_keys, false as needs_recheck
          from (values
            ('removed', 'renamed', 'append', true),
            ('removed', 'renamed_full', 'full', false),
            ('banks', 'in_banks', 'upsert', true),
            ('removed', 'loaded', 'upsert', true),
            ('shops', 'loaded', 'upsert', false)
          ) as given(segment, table_name, load_mode, once_had_client_id)
      - input: ref('outstage_fields')
        format: csv
        rows: |
          segment,table_name
          shops,loaded
          shops,loaded
          banks,in_banks
      - input: ref('step_field_changes')
        format: sql
        rows: |
          select '' as table_name, true as changes_shape, true as changes_key where false
    expect:
      format: csv
      rows: |
        table_name,had_client_id,history_segment,has_stored_fields
        renamed,true,removed,false
        renamed_full,false,,false
        in_banks,true,,false
        loaded,false,,true

  - name: the_next_snapshot_passes_over_a_table_that_outstage_did_not_make
    model: step_next_snapshot
    config: *test
    given:
      - input: ref('outstage_object_versions')
        format: csv
        rows: |
          snapshot_name
          orders_v2
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('main', 'orders_v2'),
            ('main', 'orders_v9'),
            ('main', 'ORDERS_V10'),
            ('main', 'orders_v20_backup'),
            ('copy', 'orders_v30')
          ) as given(schema_name, identifier)
    expect:
      format: csv
      rows: |
        snapshot_version,snapshot_name,is_listed
        11,orders_v11,false

  - name: a_snapshot_left_by_a_killed_run_is_used_again
    model: step_next_snapshot
    config: *test
    given:
      - input: ref('outstage_object_versions')
        format: csv
        rows: |
          snapshot_name
          orders_v3
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values ('main', 'ORDERS_V3')) as given(schema_name, identifier)
    expect:
      format: csv
      rows: |
        snapshot_version,snapshot_name,is_listed
        3,orders_v3,true

  - name: a_snapshot_goes_once_nothing_reads_it_and_it_cannot_be_lost_history
    model: step_unused_snapshots_plan
    config: *test
    given:
      - input: ref('outstage_object_versions')
        format: csv
        rows: |
          segment,table_name,snapshot_name
          shops,orders,current_v3
          shops,orders,viewed_v2
          shops,orders,copied_v1
          shops,orders,abandoned_v4
          shops,pruned,pruned_v1
          banks,orders,unrecorded_v1
          banks,restored,older_v1
          banks,restored,later_v10
      - input: ref('step_stored_objects')
        format: sql
        rows: |
          select * from (values
            ('shops', 'orders', 'current_v3', 3, true),
            ('banks', 'orders', null, null, false),
            ('banks', 'restored', 'gone_v2', 2, false)
          ) as given(segment, table_name, snapshot_name, snapshot_version, has_snapshot)
      - input: ref('outstage_fields')
        format: csv
        rows: |
          segment,table_name
          shops,orders
          banks,orders
          banks,restored
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          load_as,snapshot_name
          view,viewed_v2
          view,
          table,copied_v1
    expect:
      format: csv
      rows: |
        action,schema_name,snapshot_name
        drop,main,copied_v1
        drop,main,abandoned_v4
        drop,main,pruned_v1
        drop,main,older_v1
