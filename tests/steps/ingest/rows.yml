models:
  - name: input_window_rows
    description: The rows read from a view.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_checked_rows
    description: The step checked_rows.
    config: *step
  - name: step_identified_rows
    description: The step identified_rows.
    config: *step
  - name: step_duplicate_rows
    description: The step duplicate_rows.
    config: *step
  - name: step_matched_rows
    description: The step matched_rows.
    config: *step
  - name: step_row_outcomes
    description: The step row_outcomes.
    config: *step

unit_tests:
  - name: a_row_is_skipped_for_its_first_fault
    model: step_checked_rows
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_window_rows')
        format: sql
        rows: |
          select * from (values
            (1, date '2026-03-04', 'cost', double '1', repeat('é', 256)),  -- characters count, not bytes
            (2, null, null, null, null),
            (3, date '2026-03-04', null, null, null),
            (4, date '2026-03-04', 'cost', null, repeat('x', 257)),
            (5, date '2026-03-04', 'cost', double '-inf', repeat('x', 257)),
            (6, date '2026-03-04', 'cost', double 'nan', null),
            (7, date '2026-03-04', 'cost', 1, repeat('x', 257)),
            (8, date '2026-03-04', '', 0, null)
          ) as given(row_position, event_time, metric_type, metric_value, own_id)
    expect:
      rows:
        - {row_position: 1, skip_reason: null}
        - {row_position: 2, skip_reason: null_event_time}
        - {row_position: 3, skip_reason: null_metric_type}
        - {row_position: 4, skip_reason: null_metric_value}
        - {row_position: 5, skip_reason: non_finite_value}
        - {row_position: 6, skip_reason: non_finite_value}
        - {row_position: 7, skip_reason: event_id_too_long}
        - {row_position: 8, skip_reason: null}

  - name: a_row_has_its_own_id_or_one_made_of_all_but_its_value
    # The IDs are the SHA-256 of 4:acme5:usage9:warehouse7:1000001, then 4:coût or 4:cost, then 2:h1 or 2:h2.
    model: step_identified_rows
    config: *test
    given:
      - input: ref('step_checked_rows')
        format: sql
        rows: |
          select *, timestamp '1970-01-01 00:00:01.000001' as event_time,
            'null' as raw_project_labels, 'null' as raw_system_labels, 'null' as raw_fixed_dimensions
          from (values
            (1, 'call-17', 'cost', 1, 'one', null),
            (2, null, 'coût', 1, 'one', null),
            (3, null, 'coût', 2, 'one', null),
            (4, null, 'cost', 1, 'two', null),
            (5, null, 'cost', null, 'one', 'null_metric_value')
          ) as given(row_position, own_id, metric_type, metric_value, raw_labels, skip_reason)
      - input: ref('step_dimension_texts')
        format: sql
        rows: |
          select * from (values
            (1, 'one', 'null', 'null', 'null'),
            (4, 'two', 'null', 'null', 'null')
          ) as given(set_id, raw_labels, raw_project_labels, raw_system_labels, raw_fixed_dimensions)
      - input: ref('step_dimension_sets')
        format: sql
        rows: select * from (values (1, 'h1', 100), (4, 'h2', 200)) as given(set_id, dimensions_hash, byte_count)
    expect:
      format: csv
      rows: |
        row_position,event_id,has_generated_id,set_id,byte_count
        1,call-17,false,1,127
        2,04eccf011249f52477b348eac6e75978c47c679aca3f126a9a42f91ae6a0935a,true,1,185
        3,04eccf011249f52477b348eac6e75978c47c679aca3f126a9a42f91ae6a0935a,true,1,185
        4,7f1849db9f2faf87f5643487a5a25de066f1816d63131ff4aba6fcd73b8c69d4,true,4,284

  - name: the_first_row_with_an_id_is_kept_and_the_others_repeat_or_contradict_it
    model: step_duplicate_rows
    config: *test
    given:
      - input: ref('step_identified_rows')
        format: sql
        rows: |
          select *, row_position = 18 as rank_1 from (values
            (10, 'scanned', date '2026-03-04', 'cost', 1, 1),
            (11, 'scanned', date '2026-03-04', 'cost', 1, 2),  -- the same dimensions in another text
            (12, 'scanned', date '2026-03-05', 'cost', 1, 1),
            (13, 'scanned', date '2026-03-04', 'usage', 1, 1),
            (14, 'scanned', date '2026-03-04', 'cost', 2, 1),
            (15, 'scanned', date '2026-03-04', 'cost', 1, 3),
            (16, 'Scanned', date '2026-03-04', 'cost', 1, 1),
            (17, 'ranked', date '2026-03-04', 'cost', 1, 1),
            (18, 'ranked', date '2026-03-04', 'cost', 2, 1)  -- first by order_by
          ) as given(row_position, event_id, event_time, metric_type, metric_value, set_id)
      - input: ref('step_dimension_sets')
        format: sql
        rows: select * from (values (1, 'h1'), (2, 'h1'), (3, 'h3')) as given(set_id, dimensions_hash)
    expect:
      format: csv
      rows: |
        row_position,event_id,reason
        11,scanned,duplicate
        12,scanned,conflicting_duplicate
        13,scanned,conflicting_duplicate
        14,scanned,conflicting_duplicate
        15,scanned,conflicting_duplicate
        17,ranked,conflicting_duplicate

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
        rows: select * from range(1, 6) as given(row_position)
      - input: ref('step_duplicate_rows')
        format: sql
        rows: select * from (values (4, 'duplicate'), (5, 'conflicting_duplicate')) as given(row_position, reason)
      - input: ref('step_matched_rows')
        format: sql
        rows: |
          select * from (values
            (2, 'usage', date '2026-03-02', 1, true, false),
            (3, 'other', date '2026-03-03', 1, false, false),
            (5, 'usage', date '2026-03-02', 1, false, false)
          ) as given(row_position, stored_dataset, stored_time, stored_value, is_unchanged, is_other_row)
    expect:
      format: csv
      rows: |
        row_position,outcome,stored_dataset,stored_time
        1,inserted,,
        2,unchanged,usage,2026-03-02
        3,updated,other,2026-03-03
        4,duplicate,,
        5,conflicting_duplicate,usage,2026-03-02
