models:
  - name: step_matchable_events
    description: The step matchable_events, from 1 to 5 March.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_matched_rows
    description: The step matched_rows, for the dataset usage.
    config: *step
  - name: step_row_outcomes
    description: The step row_outcomes.
    config: *step
  - name: step_new_events
    description: The step new_events, for the dataset usage in the run r1 on 6 March.
    config: *step
  - name: step_orphans
    description: The step orphans, for the dataset usage from 1 March on.
    config: *step
  - name: step_outcome_tally
    description: The step outcome_tally.
    config: *step

unit_tests:
  - name: outside_the_period_only_events_with_their_own_id_can_match
    model: step_matchable_events
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_events')
        format: csv
        rows: |
          event_id,event_time,has_generated_id
          generated_before,2026-02-28,true
          generated_within,2026-03-01,true
          generated_after,2026-03-05,true
          own_before,2026-02-28,false
          own_within,2026-03-01,false
          own_after,2026-03-05,false
    expect:
      format: csv
      rows: |
        event_id
        generated_within
        own_before
        own_within
        own_after

  - name: a_stored_event_is_unchanged_only_if_all_of_it_agrees
    model: step_matched_rows
    config: *test
    given:
      - input: ref('step_identified_rows')
        format: sql
        rows: |
          select *, timestamp '2026-03-04' as event_time, 'cost' as metric_type, 1 as metric_value, 1 as set_id
          from (values
            (1, 'same'), (2, 'dataset'), (3, 'time'), (4, 'type'), (5, 'value'), (6, 'label'), (7, 'fixed'), (8, 'SAME')
          ) as given(row_position, event_id)
      - input: ref('step_dimension_sets')
        format: sql
        rows: |
          select * from (values
            (1, json '{}', json '{}', json '{}', json '{}')
          ) as given(set_id, labels, project_labels, system_labels, fixed_dimensions)
      - input: ref('outstage_events')
        format: csv
        rows: |
          event_id,dataset,event_time,metric_type,metric_value,labels,project_labels,system_labels,fixed_dimensions
          same,usage,2026-03-04,cost,1,{},{},{},{}
          dataset,other,2026-03-04,cost,1,{},{},{},{}
          time,usage,2026-03-03,cost,1,{},{},{},{}
          type,usage,2026-03-04,Cost,1,{},{},{},{}
          value,usage,2026-03-04,cost,1.0000000000000002,{},{},{},{}
          label,usage,2026-03-04,cost,1,{"k":"v"},{},{},{}
          fixed,usage,2026-03-04,cost,1,{},{},{},{"zone":"a"}
    expect:
      format: csv
      rows: |
        row_position,stored_dataset,stored_time,is_unchanged
        1,usage,2026-03-04,true
        2,other,2026-03-04,false
        3,usage,2026-03-03,false
        4,usage,2026-03-04,false
        5,usage,2026-03-04,false
        6,usage,2026-03-04,false
        7,usage,2026-03-04,false

  - name: a_duplicate_is_never_written_and_other_rows_follow_their_match
    model: step_row_outcomes
    config: *test
    given:
      - input: ref('step_identified_rows')
        format: sql
        rows: |
          select * from range(1, 6) as given(row_position)
      - input: ref('step_duplicate_rows')
        format: sql
        rows: |
          select * from (values (4, 'duplicate'), (5, 'conflicting_duplicate')) as given(row_position, reason)
      - input: ref('step_matched_rows')
        format: sql
        rows: |
          select * from (values
            (2, 'usage', date '2026-03-02', true),
            (3, 'other', date '2026-03-03', false),
            (5, 'usage', date '2026-03-02', false)
          ) as given(row_position, stored_dataset, stored_time, is_unchanged)
    expect:
      format: csv
      rows: |
        row_position,outcome,stored_dataset,stored_time
        1,inserted,,
        2,unchanged,usage,2026-03-02
        3,updated,other,2026-03-03
        4,duplicate,,
        5,conflicting_duplicate,usage,2026-03-02

  - name: only_inserted_and_updated_rows_become_events_of_this_run
    model: step_new_events
    config: *test
    given:
      - input: ref('step_row_outcomes')
        format: sql
        rows: |
          select * from (values
            ('a', 'inserted', date '2026-03-04', 'cost', 1, 1, true),
            ('b', 'updated', date '2026-03-05', 'usage', 2, 2, false),
            ('c', 'unchanged', date '2026-03-04', 'cost', 1, 1, true),
            ('a', 'duplicate', date '2026-03-04', 'cost', 1, 1, true),
            ('a', 'conflicting_duplicate', date '2026-03-04', 'cost', 3, 1, true)
          ) as given(event_id, outcome, event_time, metric_type, metric_value, set_id, has_generated_id)
      - input: ref('step_dimension_sets')
        format: sql
        rows: |
          select * from (values
            (1, 'l1', 'p1', 's1', 'f1'),
            (2, 'l2', 'p2', 's2', 'f2')
          ) as given(set_id, labels, project_labels, system_labels, fixed_dimensions)
    expect:
      format: csv
      rows: |
        event_id,dataset,event_time,metric_type,metric_value,labels,fixed_dimensions,ingested_at,run_id,has_generated_id
        a,usage,2026-03-04,cost,1,l1,f1,2026-03-06,r1,true
        b,usage,2026-03-05,usage,2,l2,f2,2026-03-06,r1,false

  - name: an_orphan_is_an_event_of_the_dataset_and_period_that_no_row_names
    model: step_orphans
    config: *test
    given:
      - input: ref('outstage_events')
        format: csv
        rows: |
          dataset,event_id,event_time
          usage,read,2026-03-01
          usage,Read,2026-03-01
          usage,future,2099-01-01
          usage,old,2026-02-28
          other,foreign,2026-03-01
      - input: ref('step_read_ids')
        format: sql
        rows: |
          select * from (values ('read'), ('read'), ('new')) as given(event_id)
    expect:
      format: csv
      rows: |
        dataset,event_id,event_time
        usage,Read,2026-03-01
        usage,future,2099-01-01

  - name: rows_are_counted_by_outcome_and_skip_reason_beside_the_orphans
    model: step_outcome_tally
    config: *test
    given:
      - input: ref('step_row_outcomes')
        format: sql
        rows: |
          select * from (values
            ('inserted', null, null, 10),
            ('inserted', null, null, 20),
            ('updated', 'usage', date '2026-03-04', 1),
            ('updated', 'usage', date '2026-03-02', 2),
            ('updated', 'other', date '2026-03-03', 4)
          ) as given(outcome, stored_dataset, stored_time, byte_count)
      - input: ref('step_checked_rows')
        format: sql
        rows: |
          select * from (values (null), ('null_event_time'), ('null_event_time')) as given(skip_reason)
      - input: ref('step_orphan_fates')
        format: sql
        rows: |
          select 'orphaned' as outcome from range(3)
    expect:
      format: csv
      rows: |
        outcome,stored_dataset,row_count,byte_count,oldest_stored
        inserted,,2,30,
        updated,usage,2,3,2026-03-02
        updated,other,1,4,2026-03-03
        null_event_time,,2,,
        orphaned,,3,,

  - name: an_empty_window_has_an_empty_tally
    model: step_outcome_tally
    config: *test
    given:
      - input: ref('step_row_outcomes')
        format: sql
        rows: |
          select '' as outcome, '' as stored_dataset, null as stored_time, 0 as byte_count where false
      - input: ref('step_checked_rows')
        format: sql
        rows: |
          select '' as skip_reason where false
      - input: ref('step_orphan_fates')
        format: sql
        rows: |
          select '' as outcome where false
    expect:
      rows: []
