models:
  - name: input_view_columns
    description: The columns of a metrics view.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_view_problems
    description: The step view_problems.
    config: *step
  - name: step_identity_problems
    description: The step identity_problems.
    config: *step

unit_tests:
  - name: a_view_that_keeps_the_contract_has_no_problem
    model: step_view_problems
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_view_columns')
        format: sql
        rows: |
          select * from (values
            ('event_time', 'TIMESTAMP WITH TIME ZONE', 'zoned_timestamp'),
            ('metric_type', 'VARCHAR', 'text'),
            ('metric_value', 'BIGINT', 'integer'),
            ('labels', 'JSON', 'object'),
            ('project_labels', 'VARCHAR', 'text'),
            ('system_labels', 'NULL', 'null'),
            ('event_id', 'BIGINT', 'integer'),
            ('loaded_at', 'BLOB', 'other')
          ) as given(column_name, data_type, kind)
    expect:
      rows: []

  - name: each_breach_of_the_contract_names_its_column
    model: step_view_problems
    config: *test
    given:
      - input: ref('input_view_columns')
        format: sql
        rows: |
          select * from (values
            ('event_time', 'VARCHAR', 'text'),
            ('metric_value', 'DOUBLE', 'number'),
            ('labels', 'JSON', 'object'),
            ('labels', 'JSON', 'object'),
            ('fixed_dimensions', 'VARCHAR[]', 'other'),
            ('event_id', 'DOUBLE', 'number'),
            ('ignored', 'DATE', 'timestamp'),
            ('ignored', 'DATE', 'timestamp')
          ) as given(column_name, data_type, kind)
    expect:
      format: csv
      rows: |
        code,subject
        wrong_column_type,EVENT_TIME
        missing_column,METRIC_TYPE
        repeated_column,LABELS
        wrong_column_type,FIXED_DIMENSIONS
        wrong_column_type,EVENT_ID
        unknown_sort_column,Loaded_At

  - name: a_missing_view_is_one_problem_and_not_one_for_each_column
    model: step_view_problems
    config: *test
    given:
      - input: ref('input_view_columns')
        format: sql
        rows: select '' as column_name, '' as data_type, '' as kind where false
    expect:
      format: csv
      rows: |
        code,subject
        missing_view,db.main.metrics

  - name: generated_ids_refuse_a_new_account_or_source
    model: step_identity_problems
    config: *test
    given:
      - input: ref('outstage_datasets')
        format: csv
        rows: |
          dataset,account_id,warehouse_source
          usage,Acme,lake
          other,zenith,pond
      - input: ref('outstage_events')
        format: csv
        rows: |
          dataset,has_generated_id
          usage,true
          usage,true
          other,true
    expect:
      format: csv
      rows: |
        code,subject
        identity_changed,outstage_account_id
        identity_changed,warehouse_source

  - name: own_ids_allow_a_new_account_or_source
    model: step_identity_problems
    config: *test
    given:
      - input: ref('outstage_datasets')
        rows: [{dataset: usage, account_id: Acme, warehouse_source: lake}]
      - input: ref('outstage_events')
        rows: [{dataset: usage, has_generated_id: false}, {dataset: other, has_generated_id: true}]
    expect:
      rows: []
