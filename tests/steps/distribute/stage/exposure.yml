models:
  - name: step_unsplit_objects
    description: The step unsplit_objects.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_listed_objects
    description: The step listed_objects.
    config: *step
  - name: step_deletion_tables
    description: The step deletion_tables.
    config: *step
  - name: step_text_client_columns
    description: The step text_client_columns.
    config: *step
  - name: step_padded_clients
    description: The step padded_clients.
    config: *step

unit_tests:
  - name: an_unlisted_object_warns_and_one_with_a_client_column_fails
    model: step_unsplit_objects
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_snapshot_plan')
        format: sql
        rows: |
          select *, false as has_client_id, false as had_client_id, not is_shared as is_unvouched
          from (values
            ('plain', false), ('listed', true), ('tenants', false), ('demo', false)
          ) as given(object_name, is_shared)
      - input: ref('step_stage_fields')
        format: sql
        rows: |
          select *, field_name as column_name
          from (values
            ('plain', 'oauth_client_id'), ('listed', 'client_id'), ('tenants', 'account__Tenant ID'),
            ('demo', 'wdf__region')
          ) as given(object_name, field_name)
    expect:
      format: csv
      rows: |
        topic,code,subject
        warning,not_listed_as_shared,plain
        problem,holds_clients_rows,tenants
        problem,holds_clients_rows,demo

  - name: strict_keeps_listed_objects_and_the_latest_version_under_the_models_name
    model: step_listed_objects
    config: *test
    given:
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select * from (values
            ('out_orders_v1', 'orders_v1', 'out_orders_v1', false, true),
            ('out_orders_v2', 'orders_v2', 'out_orders_v2', false, true),
            ('out_plans_v3', 'plans_v3', 'out_plans_v3', false, true),
            ('out_days', 'days', 'out_days', false, true),
            ('out_scratch', 'scratch', 'out_scratch', false, true)
          ) as given(object_name, table_name, identifier, is_ambiguous, is_readable)
      - input: ref('input_stage_models')
        format: sql
        rows: |
          select * from (values
            ('out_orders', 'out_orders_v1', true, true, true),
            ('out_orders', 'out_orders_v2', false, true, false),
            ('out_plans', 'out_plans_v3', false, true, true)
          ) as given(model_name, alias, is_listed, is_in_stage, is_latest_version)
    expect:
      format: csv
      rows: |
        object_name,table_name,identifier
        out_days,days,out_days
        out_orders,orders,out_orders_v1
        out_plans,plans,out_plans_v3

  - name: a_table_of_deletions_needs_its_object_beside_it
    model: step_deletion_tables
    config: *test
    given:
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select * from (values
            ('out_orders', 'orders', 'out_orders', false, true),
            ('out_deleted_orders', 'deleted_orders', 'out_deleted_orders', false, true),
            ('out_deleted_files', 'deleted_files', 'out_deleted_files', false, true)
          ) as given(object_name, table_name, identifier, is_ambiguous, is_readable)
    expect:
      format: csv
      rows: |
        code
        deletions_table

  - name: an_integer_client_column_has_one_spelling
    model: step_text_client_columns
    config: *test
    given:
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select * from (values
            ('out_a', 'a', 'out_a', false, true),
            ('out_b', 'b', 'out_b', false, true)
          ) as given(object_name, table_name, identifier, is_ambiguous, is_readable)
      - input: ref('step_stage_fields')
        format: sql
        rows: |
          select *, column_name as stage_name from (values
            ('out_a', 'X__Client_ID', 'text'),
            ('out_a', 'note', 'text'),
            ('out_b', 'x__client_id', 'integer')
          ) as given(object_name, column_name, kind)
    expect:
      format: csv
      rows: |
        identifier,stage_name
        out_a,X__Client_ID

  - name: a_padded_id_cannot_match_a_number_column
    model: step_padded_clients
    config: *test
    given:
      - input: ref('step_stage_fields')
        format: sql
        rows: |
          select * from (values
            ('out_a', 'x__client_id', 'integer'), ('out_b', 'x__client_id', 'text'), ('out_b', 'n', 'integer')
          ) as given(object_name, column_name, kind)
    expect:
      format: csv
      rows: |
        topic,code,subject
        problem,padded_client_id,out_a
