models:
  - name: input_stage_columns
    description: The columns of some stage objects.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_column_problems
    description: The step column_problems.
    config: *step
  - name: step_suspect_columns
    description: The step suspect_columns.
    config: *step
  - name: step_client_problems
    description: The step client_problems, where days and accounts have no client column.
    config: *step

unit_tests:
  - name: columns_that_cannot_be_published_fail_their_object
    model: step_column_problems
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_stage_columns')
        format: sql
        rows: |
          select *, lower(name) as folded, lower(field_name) as folded_field, upper(kind) as data_type
          from (values
            ('sound', 'x__client_id', 'x__client_id', null, 'integer'),
            ('sound', 'cp__id', null, 'id', 'text'),
            ('text_time', 'x__timestamp', 'x__timestamp', null, 'text'),
            ('text_time', 'n', null, 'n', 'integer'),
            ('two_clients', 'x__client_id', 'x__client_id', null, 'text'),
            ('two_clients', 'tenant', 'x__client_id', null, 'text'),
            ('two_clients', 'n', null, 'n', 'integer'),
            ('unsendable', 'n!', null, 'n!', 'text'),
            ('bare_prefix', 'a__', null, '', 'text'),
            ('disguised', 'a__x__deleted', null, 'x__deleted', 'text'),
            ('barred', 'd__current_date', null, 'current_date', 'timestamp'),
            ('namesakes', 'a__Name', null, 'Name', 'text'),
            ('namesakes', 'l__name', null, 'name', 'text'),
            ('only_controls', 'x__deleted', 'x__deleted', null, 'boolean')
          ) as given(object_name, name, control, field_name, kind)
    expect:
      format: csv
      rows: |
        code,subject
        wrong_control_type,text_time
        repeated_control,two_clients
        unsendable_name,unsendable
        unusable_field_name,bare_prefix
        unusable_field_name,disguised
        barred_field_name,barred
        repeated_field_name,namesakes
        no_fields,only_controls

  - name: a_mistyped_control_column_is_named_with_the_one_that_it_resembles
    model: step_suspect_columns
    config: *test
    given:
      - input: ref('input_stage_columns')
        format: sql
        rows: |
          select *, lower(name) as folded, lower(field_name) as folded_field, upper(kind) as data_type
          from (values
            ('typo', 'x__clientid', 'x__clientid', null, 'text'),
            ('one_bar', 'x_deleted', null, 'x_deleted', 'boolean'),
            ('swapped', 'x_cleint_id', null, 'x_cleint_id', 'text'),
            ('unrelated', 'x_axis', null, 'x_axis', 'integer')
          ) as given(object_name, name, control, field_name, kind)
    expect:
      rows:
        - {code: unknown_control, subject: typo, facts: '{"column":"x__clientid","nearest":"x__client_id"}'}
        - {code: control_lookalike, subject: one_bar, facts: '{"column":"x_deleted","control":"x__deleted"}'}
        - {code: control_lookalike, subject: swapped, facts: '{"column":"x_cleint_id","control":"x__client_id"}'}

  - name: a_lookalike_beside_the_real_control_column_is_an_ordinary_field
    model: step_suspect_columns
    config: *test
    given:
      - input: ref('input_stage_columns')
        format: sql
        rows: |
          select *, lower(name) as folded, lower(field_name) as folded_field, upper(kind) as data_type
          from (values
            ('both', 'x__client_id', 'x__client_id', null, 'text'),
            ('both', 'x_client_id', null, 'x_client_id', 'text')
          ) as given(object_name, name, control, field_name, kind)
    expect:
      rows: []

  - name: a_strict_segment_shares_no_object_unasked
    model: step_client_problems
    config: *test
    given:
      - &stage_columns
        input: ref('input_stage_columns')
        format: sql
        rows: |
          select *, lower(name) as folded, lower(field_name) as folded_field, upper(kind) as data_type
          from (values
            ('days', 'day', null, 'day', 'timestamp'),
            ('accounts', 'l__account__tenant_id', null, 'account__tenant_id', 'text'),
            ('orders', 'x__client_id', 'x__client_id', null, 'integer')
          ) as given(object_name, name, control, field_name, kind)
      - &workspaces
        input: ref('outstage_workspaces')
        rows: [{segment: shops, client_id: elm}, {segment: shops, client_id: 7}]
    expect:
      rows: [{code: not_listed_as_shared, subject: days}, {code: not_listed_as_shared, subject: accounts}]

  - name: a_lenient_segment_still_refuses_a_column_named_like_a_client_column
    model: step_client_problems
    config: *test
    overrides:
      vars: {is_strict: false}
    given:
      - *stage_columns
      - *workspaces
    expect:
      rows: [{code: not_listed_as_shared, subject: days}, {code: holds_clients_rows, subject: accounts}]

  - name: a_single_workspace_with_no_client_id_needs_no_shared_entry
    model: step_client_problems
    config: *test
    given:
      - *stage_columns
      - input: ref('outstage_workspaces')
        rows: [{segment: shops, client_id: null}]
    expect:
      rows: []

  - name: a_padded_client_id_cannot_match_a_number_column
    model: step_client_problems
    config: *test
    overrides:
      vars: {is_strict: false}
    given:
      - *stage_columns
      - input: ref('outstage_workspaces')
        rows: [{segment: shops, client_id: '007'}]
    expect:
      rows: [{code: padded_client_id, subject: orders}]
