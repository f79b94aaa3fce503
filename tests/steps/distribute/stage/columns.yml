models:
  - name: input_stage_columns
    description: The columns of every stage object.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: input_grains
    description: The columns that the settings give as each object's key.
    config: *step
  - name: step_stage_fields
    description: The step stage_fields.
    config: *step
  - name: step_stage_layouts
    description: The step stage_layouts, with out_days listed under shared.
    config: *step
  - name: step_column_problems
    description: The step column_problems.
    config: *step
  - name: step_column_doubts
    description: The step column_doubts.
    config: *step

unit_tests:
  - name: prefixes_become_roles_and_a_grain_replaces_the_key_columns
    model: step_stage_fields
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_stage_columns')
        format: sql
        rows: |
          select * from (values
            ('plain', 1, 'CP__Id'),
            ('plain', 2, 'X__Client_Id'),
            ('plain', 3, 'a__size__cm'),
            ('plain', 4, 'l__title'),
            ('plain', 5, 'f__total'),
            ('plain', 6, 'd__day'),
            ('plain', 7, 'r__shop'),
            ('plain', 8, 'z__other'),
            ('plain', 9, 'cp'),
            ('plain', 10, 'a_b'),
            ('grained', 1, 'cp__id'),
            ('grained', 2, 'd__Day'),
            ('grained', 3, 'r__shop'),
            ('grained', 4, 'x__timestamp')
          ) as given(object_name, column_position, column_name)
      - input: ref('input_grains')
        format: sql
        rows: |
          select * from (values
            ('grained', 'DAY'),
            ('grained', 'day'),
            ('grained', 'R__shop'),
            ('grained', 'x__timestamp')
          ) as given(object_name, key_name)
    expect:
      format: csv
      rows: |
        object_name,column_name,field_name,field_role,field_position,is_key
        plain,CP__Id,Id,key,1,true
        plain,X__Client_Id,,,1,false
        plain,a__size__cm,size__cm,attribute,2,false
        plain,l__title,title,label,3,false
        plain,f__total,total,fact,4,false
        plain,d__day,day,date,5,false
        plain,r__shop,shop,reference,6,false
        plain,z__other,z__other,,7,false
        plain,cp,cp,,8,false
        plain,a_b,a_b,,9,false
        grained,cp__id,id,key,1,false
        grained,d__Day,Day,date,2,true
        grained,r__shop,shop,reference,3,true
        grained,x__timestamp,,,3,false

  - name: a_timestamp_makes_a_load_incremental_and_a_key_makes_it_an_upsert
    model: step_stage_layouts
    config: *test
    given:
      - input: ref('step_stage_fields')
        format: sql
        rows: |
          select * from (values
            ('out_days', 'days', 'cp__day', true),
            ('out_orders', 'orders', 'X__CLIENT_ID', false),
            ('out_orders', 'orders', 'X__TIMESTAMP', false),
            ('out_orders', 'orders', 'X__DELETED', false),
            ('out_orders', 'orders', 'cp__id', true),
            ('out_clicks', 'clicks', 'x__timestamp', false),
            ('out_clicks', 'clicks', 'client_id', false)
          ) as given(object_name, table_name, column_name, is_key)
    expect:
      format: csv
      rows: |
        object_name,table_name,has_client_id,has_deletions,load_mode,is_shared
        out_days,days,false,false,full,true
        out_orders,orders,true,true,upsert,false
        out_clicks,clicks,false,false,append,false

  - name: columns_that_cannot_be_published_fail_their_object
    model: step_column_problems
    config: *test
    given:
      - input: ref('step_stage_fields')
        format: sql
        rows: |
          select *, upper(kind) as data_type, column_name as stage_name
          from (values
            ('sound', 'x__client_id', null, 'integer'),
            ('sound', 'x__timestamp', null, 'zoned_timestamp'),
            ('sound', 'x__deleted', null, 'boolean'),
            ('sound', 'cp__Id', 'Id', 'text'),
            ('mistyped', 'X__CLIENT_ID', null, 'number'),
            ('mistyped', 'x__timestamp', null, 'text'),
            ('mistyped', 'x__deleted', null, 'text'),
            ('mistyped', 'id', 'id', 'text'),
            ('doubled', 'x__client_id', null, 'text'),
            ('doubled', 'X__CLIENT_ID', null, 'text'),
            ('doubled', 'id', 'id', 'text'),
            ('nameless', 'a__', '', 'text'),
            ('nameless', 'f__', '', 'text'),
            ('disguised', 'a__X__client_id', 'X__client_id', 'text'),
            ('clashing', 'a__ID', 'ID', 'text'),
            ('clashing', 'id', 'id', 'text'),
            ('bare', 'x__client_id', null, 'text')
          ) as given(object_name, column_name, field_name, kind)
      - input: ref('input_grains')
        format: sql
        rows: |
          select * from (values
            ('sound', 'ID'),
            ('sound', 'CP__id'),
            ('clashing', 'missing'),
            ('doubled', 'x__client_id'),  -- no field
            ('not_in_stage', 'id')
          ) as given(object_name, key_name)
    expect:
      format: csv
      rows: |
        code,subject
        wrong_control_type,mistyped
        wrong_control_type,mistyped
        wrong_control_type,mistyped
        repeated_control,doubled
        unusable_field_name,nameless
        unusable_field_name,nameless
        unusable_field_name,disguised
        repeated_field_name,clashing
        no_fields,bare
        unknown_grain,clashing
        unknown_grain,doubled

  - name: a_mistyped_control_column_is_doubted_with_the_name_that_it_resembles
    model: step_column_doubts
    config: *test
    given:
      - input: ref('step_stage_fields')
        format: sql
        rows: |
          select * from (values
            ('orders', 'x__timestmap', null),
            ('orders', 'X_Client_Id', 'X_Client_Id'),
            ('orders', 'x_cleint_id', 'x_cleint_id'),
            ('orders', 'xdeleted', 'xdeleted'),
            ('orders', 'client_id', 'client_id'),
            ('orders', 'x_coordinate', 'x_coordinate'),
            ('orders', 'x', 'x'),
            ('genuine', 'X__CLIENT_ID', null),
            ('genuine', 'x_client_id', 'x_client_id')  -- harmless beside the real one
          ) as given(object_name, column_name, field_name)
      - input: ref('step_stage_layouts')
        format: sql
        rows: |
          select * from (values
            ('orders', false, false),
            ('genuine', false, true)
          ) as given(object_name, is_shared, has_client_id)
    expect:
      rows:
        - code: unknown_control
          subject: orders
          message: the column x__timestmap is unknown. Did you mean x__timestamp?
        - code: control_lookalike
          subject: orders
          message: the column X_Client_Id looks like x__client_id but is not. Rename it.
        - code: control_lookalike
          subject: orders
          message: the column x_cleint_id looks like x__client_id but is not. Rename it.
        - code: control_lookalike
          subject: orders
          message: the column xdeleted looks like x__deleted but is not. Rename it.

  - name: shared_vouches_only_for_an_object_that_is_not_split_by_client
    model: step_column_doubts
    config: *test
    given:
      - input: ref('step_stage_fields')
        format: sql
        rows: |
          select * from (values
            ('shared', 'x__odd', null),
            ('split', 'x__odd', null),
            ('unlisted', 'x__odd', null)
          ) as given(object_name, column_name, field_name)
      - input: ref('step_stage_layouts')
        format: sql
        rows: |
          select * from (values
            ('shared', true, false),
            ('split', true, true),
            ('unlisted', false, false)
          ) as given(object_name, is_shared, has_client_id)
    expect:
      format: csv
      rows: |
        code,subject,is_vouched_for
        unknown_control,shared,true
        unknown_control,split,false
        unknown_control,unlisted,false
