models:
  - name: step_dataset_coverage
    description: The step dataset_coverage, for the dataset usage on 5 March, with records kept from 1 February.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_window_counts
    description: The step window_counts, for the dataset usage from 1 March on.
    config: *step
  - name: step_dataset_signs
    description: The step dataset_signs, for the dataset usage from 1 March on, with records kept from 1 February.
    config: *step
  - name: step_settled_rows
    description: The step settled_rows, for the dataset usage from 1 March on.
    config: *step
  - name: step_wide_batches
    description: The step wide_batches, in batches of 12,000 bytes.
    config: *step

unit_tests:
  - name: coverage_ignores_runs_after_now_and_other_datasets
    model: step_dataset_coverage
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_windows')
        format: csv
        rows: |
          dataset,started_at
          usage,2026-01-31
          usage,2026-03-04
          usage,2026-03-06
          other,2026-03-05
      - input: ref('outstage_gaps')
        format: csv
        rows: |
          dataset,gap_start,gap_end
          other,2026-01-01,2026-01-02
    expect:
      format: csv
      rows: |
        last_success,has_expired,gap_start,gap_end
        2026-03-04,true,,

  - name: a_window_is_counted_beside_its_periods_events
    model: step_window_counts
    config: *test
    given:
      - input: ref('input_window_rows')
        format: sql
        rows: |
          select own_id, repeat('x', size) as raw_labels,
            '' as raw_project_labels, '' as raw_system_labels, '' as raw_fixed_dimensions
          from (values ('k1', 4096), (null, 4097), (null, 5000)) as given(own_id, size)
      - input: ref('outstage_events')
        format: csv
        rows: |
          dataset,event_time
          usage,2026-02-28
          usage,2026-03-01
          other,2026-03-01
    expect:
      format: csv
      rows: |
        row_count,own_id_count,wide_bytes,event_count
        3,1,9097,1

  - name: what_belongs_to_other_datasets_and_periods_is_no_sign
    model: step_dataset_signs
    config: *test
    given:
      - input: ref('outstage_datasets')
        format: csv
        rows: |
          dataset,account_id,warehouse_source,has_unreported_change
          usage,acme,warehouse,false
          other,old,lake,true
          removed_and_deleted,acme,warehouse,false
      - {input: ref('outstage_events'), rows: [{dataset: usage}]}
      - input: ref('outstage_skipped_rows')
        format: csv
        rows: |
          recorded_at
          2026-02-01
      - input: ref('outstage_orphaned_events')
        format: csv
        rows: |
          dataset,event_time,found_at
          usage,2026-02-28,2026-02-01
          other,2026-03-01,2026-02-01
      - input: ref('outstage_waiting_orphans')
        format: csv
        rows: |
          dataset
          other
    expect:
      format: csv
      rows: |
        has_new_identity,has_unreported_change,has_upkeep
        false,false,false

  - name: a_new_source_an_unreported_change_and_a_listed_orphan_are_signs
    model: step_dataset_signs
    config: *test
    given:
      - input: ref('outstage_datasets')
        format: csv
        rows: |
          dataset,account_id,warehouse_source,has_unreported_change
          usage,acme,lake,true
      - {input: ref('outstage_events'), rows: []}
      - input: ref('outstage_skipped_rows')
        rows: []
      - input: ref('outstage_orphaned_events')
        format: csv
        rows: |
          dataset,event_time,found_at
          usage,2026-03-01,2026-03-01
      - input: ref('outstage_waiting_orphans')
        rows: []
    expect:
      format: csv
      rows: |
        has_new_identity,has_unreported_change,has_upkeep
        true,true,true

  - name: an_event_is_settled_once_if_it_lies_in_the_period_and_equals_its_row
    model: step_settled_rows
    config: *test
    given:
      - input: ref('step_identified_rows')
        format: sql
        rows: |
          select *, 'cost' as metric_type, 1 as metric_value
          from (values
            ('twice', timestamp '2026-03-04', 1), ('dataset', timestamp '2026-03-04', 1),
            ('value', timestamp '2026-03-04', 1), ('label', timestamp '2026-03-04', 1),
            ('early', timestamp '2026-02-04', 1), ('faulty', timestamp '2026-03-04', 2),
            ('new', timestamp '2026-03-04', 1)
          ) as given(event_id, event_time, set_id)
      - input: ref('step_dimension_sets')
        format: sql
        rows: |
          select *, '{}' as labels, '{}' as project_labels, '{}' as system_labels, '{}' as fixed_dimensions
          from (values (1, null), (2, 'labels')) as given(set_id, faulty_column)
      - input: ref('outstage_events')
        format: csv
        rows: |
          event_id,dataset,event_time,metric_type,metric_value,labels,project_labels,system_labels,fixed_dimensions
          twice,usage,2026-03-04,cost,1,{},{},{},{}
          twice,usage,2026-03-04,cost,1,{},{},{},{}
          dataset,other,2026-03-04,cost,1,{},{},{},{}
          value,usage,2026-03-04,cost,2,{},{},{},{}
          label,usage,2026-03-04,cost,1,{"k":"v"},{},{},{}
          early,usage,2026-02-04,cost,1,{},{},{},{}
          faulty,usage,2026-03-04,cost,1,{},{},{},{}
    expect:
      format: csv
      rows: |
        match_count,settled_count
        7,1

  - name: only_wide_texts_are_batched_and_by_their_bytes
    model: step_wide_batches
    config: *test
    given:
      - input: ref('step_dimension_texts')
        format: sql
        rows: |
          select set_id, repeat('x', size) as raw_labels,
            '' as raw_project_labels, '' as raw_system_labels, '' as raw_fixed_dimensions
          from (values (1, 10), (2, 6000), (3, 10), (4, 6000), (5, 50000), (6, 10)) as given(set_id, size)
    expect:
      format: csv
      rows: |
        first_id,last_id
        2,4
        5,5
