models:
  - name: input_metrics_view
    description: A user's metrics view.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: input_view_columns
    description: The columns of a metrics view.
    config: *step
  - name: step_view_problems
    description: The step view_problems, with order_by Loaded_At.
    config: *step
  - name: step_period_rows
    description: The step period_rows, from 1 to 5 March.
    config: *step
  - name: step_period_rows_window
    description: The step period_rows, for at most two rows of a zoned view from 1 March on.
    config: *step
  - name: step_identity_problems
    description: The step identity_problems, for the dataset usage of the account acme.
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
        rows: |
          select '' as column_name, '' as data_type, '' as kind where false
    expect:
      format: csv
      rows: |
        code,subject
        missing_view,db.main.metrics

  - name: a_period_has_its_start_and_rows_with_no_time_but_not_its_end
    model: step_period_rows
    config: *test
    given:
      - input: ref('input_metrics_view')
        format: sql
        rows: |
          select * from (values
            (timestamp '2026-02-28 23:59:59.999999', 'before'),
            (timestamp '2026-03-01', 'first'),
            (timestamp '2026-03-04 23:59:59.999999', 'last'),
            (timestamp '2026-03-05', 'after'),
            (null, 'timeless')
          ) as given(event_time, metric_type)
    expect:
      format: csv
      rows: |
        metric_type
        first
        last
        timeless

  - name: a_window_begins_in_utc_has_no_end_and_stops_at_its_limit
    model: step_period_rows_window
    config: *test
    given:
      - input: ref('input_metrics_view')
        format: sql
        rows: |
          select * from (values
            (timestamptz '2026-03-01 01:00:00+02', 'outside'),
            (timestamptz '2099-01-01 00:00:00+00', 'inside'),
            (timestamptz '2099-01-02 00:00:00+00', 'inside'),
            (timestamptz '2099-01-03 00:00:00+00', 'inside')
          ) as given(event_time, metric_type)
    expect:
      format: csv
      rows: |
        metric_type
        inside
        inside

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
        format: csv
        rows: |
          dataset,account_id,warehouse_source
          usage,Acme,lake
      - input: ref('outstage_events')
        format: csv
        rows: |
          dataset,has_generated_id
          usage,false
          other,true
    expect:
      rows: []

  - name: generated_ids_accept_the_settings_that_made_them
    model: step_identity_problems
    config: *test
    given:
      - input: ref('outstage_datasets')
        format: csv
        rows: |
          dataset,account_id,warehouse_source
          usage,acme,warehouse
      - input: ref('outstage_events')
        format: csv
        rows: |
          dataset,has_generated_id
          usage,true
    expect:
      rows: []
