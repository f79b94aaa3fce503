models:
  - name: step_unhidden_fields
    description: The step unhidden_fields.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_hide_problems
    description: The step hide_problems.
    config: *step
  - name: step_hidden_history
    description: The step hidden_history.
    config: *step
  - name: step_retired_copies
    description: The step retired_copies.
    config: *step
  - name: step_refill_plan
    description: The step refill_plan.
    config: *step

unit_tests:
  - name: hidden_columns_leave_no_gap_and_a_key_stays
    model: step_unhidden_fields
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_stage_columns')
        format: sql
        rows: |
          select 'out_orders' as object_name, 'orders' as table_name, * from (values
          (1, 'Tenant'), (2, 'cp__id'), (3, 'A__Email'), (4, 'l__phone'), (5, 'f__total')
          ) as given(column_position, column_name)
    expect:
      format: csv
      rows: |
        column_name,stage_name,field_position
        x__client_id,Tenant,0
        cp__id,cp__id,1
        f__total,f__total,2

  - name: hide_may_name_no_unknown_key_or_control_column
    model: step_hide_problems
    config: *test
    given:
      - input: ref('input_stage_columns')
        format: sql
        rows: |
          select 'out_orders' as object_name, 'orders' as table_name, * from (values
          (1, 'Tenant'), (2, 'cp__id'), (3, 'A__Email'), (4, 'l__phone'), (5, 'f__total')
          ) as given(column_position, column_name)
    expect:
      format: csv
      rows: |
        code,subject
        unknown_hidden_column,out_orders
        hidden_key,out_orders
        hidden_control,out_orders

  - name: history_keeps_its_key_and_its_last_field
    model: step_hidden_history
    config: *test
    given:
      - input: ref('outstage_fields')
        format: csv
        rows: |
          segment,table_name,field_name,is_key
          shops,orders,id,true
          shops,orders,Email,false
          shops,notes,note,false
          banks,orders,id,true
          banks,orders,email,false
    expect:
      format: csv
      rows: |
        segment,table_name,field_name
        shops,orders,Email

  - name: only_a_retired_table_with_its_own_rows_is_changed_where_it_lies
    model: step_retired_copies
    config: *test
    given:
      - input: ref('step_held_tables')
        format: sql
        rows: |
          select 'shops' as held_segment, 'orders' as table_name, false as must_empty, * from (values
          ('own', true, 'table', null, false), ('live', false, 'table', null, false), ('viewed', true, 'view', null, false),
          ('parent', true, 'table', '["a"]', false), ('tainted', true, 'table', null, true)
          ) as given(schema_name, is_retired, existing_kind, descendant_ids, is_tainted)
    expect:
      format: csv
      rows: |
        schema_name
        own

  - name: a_tainted_table_is_refilled_or_else_emptied
    model: step_refill_plan
    config: *test
    given:
      - input: ref('step_held_tables')
        format: sql
        rows: |
          select * from (values ('a', true, true), ('b', true, false), ('clean', false, false))
          as given(schema_name, is_tainted, must_refill)
    expect:
      format: csv
      rows: |
        action,schema_name
        refill,a
        empty,b
