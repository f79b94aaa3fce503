models:
  - name: input_event_ids
    description: Some event IDs.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_orphans
    description: The step orphans.
    config: *step
  - name: step_straddling_ids
    description: The step straddling_ids.
    config: *step
  - name: step_skipped_events
    description: The step skipped_events.
    config: *step
  - name: step_orphan_fates
    description: The step orphan_fates.
    config: *step
  - name: step_new_orphans
    description: The step new_orphans.
    config: *step
  - name: step_mass_deletion
    description: The step mass_deletion.
    config: *step

unit_tests:
  - name: an_orphan_is_an_event_of_the_dataset_and_period_that_no_row_names
    model: step_orphans
    config: &test
      enabled: *in_this_repository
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
      - input: ref('input_event_ids')
        format: sql
        rows: select * from (values ('read'), ('read'), ('new')) as given(event_id)
    expect:
      format: csv
      rows: |
        dataset,event_id,event_time
        usage,Read,2026-03-01
        usage,future,2099-01-01

  - name: an_id_straddles_when_its_row_and_its_event_may_lie_on_two_sides
    model: step_straddling_ids
    config: *test
    given:
      - input: ref('input_window_rows')
        format: sql
        rows: select * from (values ('early'), ('within'), ('new')) as given(own_id)
      - input: ref('outstage_events')
        format: sql
        rows: |
          select *, 'usage' as dataset, false as has_generated_id
          from (values
            ('early', timestamp '2026-03-01'), ('old', timestamp '2026-03-01'),
            ('within', timestamp '2026-03-04'), ('unnamed', timestamp '2026-03-04')
          ) as given(event_id, event_time)
    expect:
      rows: [{event_id: early}, {event_id: unnamed}]

  - name: a_skipped_row_protects_the_events_that_it_could_be
    model: step_skipped_events
    config: *test
    given:
      - input: ref('step_orphans')
        format: sql
        rows: select * from (values ('same'), ('other label'), ('any type'), ('own'), ('other time')) as given(event_id)
      - input: ref('outstage_events')
        format: sql
        rows: |
          select *, json '{}' as project_labels, json '{}' as system_labels, json '{}' as fixed_dimensions
          from (values
            ('same', timestamp '2026-03-01', 'cost', json '{}'),
            ('other label', timestamp '2026-03-01', 'cost', json '{"a":"b"}'),
            ('any type', timestamp '2026-03-02', 'usage', json '{}'),
            ('own', timestamp '2026-03-03', 'cost', json '{}'),
            ('other time', timestamp '2026-03-04', 'cost', json '{}')
          ) as given(event_id, event_time, metric_type, labels)
      - input: ref('step_checked_rows')
        format: sql
        rows: |
          select *, 'null' as raw_labels, 'null' as raw_project_labels, 'null' as raw_system_labels,
            'null' as raw_fixed_dimensions
          from (values
            (null, timestamp '2026-03-01', 'cost'), (null, timestamp '2026-03-02', null),
            ('own', timestamp '2026-03-04', 'cost')
          ) as given(own_id, event_time, metric_type)
      - input: ref('step_dimension_texts')
        format: sql
        rows: |
          select 1 as set_id, 'null' as raw_labels, 'null' as raw_project_labels, 'null' as raw_system_labels,
            'null' as raw_fixed_dimensions
      - input: ref('step_dimension_sets')
        format: sql
        rows: select 1 as set_id, sha256('') as dimensions_hash, null as faulty_column
    expect:
      format: csv
      rows: |
        event_id
        same
        any type
        own

  - name: an_orphan_goes_when_it_is_old_enough_and_its_row_is_not_just_skipped
    model: step_orphan_fates
    config: *test
    given:
      - input: ref('step_orphans')
        format: sql
        rows: |
          select *, 'usage' as dataset
          from (values
            ('old', timestamp '2026-03-04', timestamp '2026-03-04'),
            ('young', timestamp '2026-03-04', timestamp '2026-03-05'),
            ('skipped', timestamp '2026-03-04', timestamp '2026-03-04'),
            ('waited', timestamp '2026-03-01', timestamp '2026-03-04'),
            ('neighbour', timestamp '2026-03-01', timestamp '2026-03-04')
          ) as given(event_id, event_time, ingested_at)
      - input: ref('step_skipped_events')
        format: sql
        rows: select 'skipped' as event_id
      - input: ref('outstage_waiting_orphans')
        format: sql
        rows: select 'waited' as event_id
    expect:
      format: csv
      rows: |
        event_id,outcome,is_new
        old,orphan_deleted,true
        young,orphan_waiting,true
        skipped,orphaned,true
        waited,orphan_deleted,false
        neighbour,orphaned,true

  - name: only_an_unlisted_orphan_holds_a_run
    model: step_new_orphans
    config: *test
    given:
      - input: ref('step_orphans')
        format: sql
        rows: select * from (values ('known'), ('new')) as given(event_id)
      - input: ref('outstage_orphaned_events')
        format: sql
        rows: select 'known' as event_id
    expect:
      rows: [{code: new_orphans, facts: '{"count":1,"example":"new"}'}]

  - name: orphans_that_were_already_let_go_do_not_count_towards_half
    model: step_mass_deletion
    config: *test
    given:
      - input: ref('step_orphan_fates')
        format: sql
        rows: |
          select timestamp '2026-03-04' as event_time, 'orphan_waiting' as outcome, n < 2 as is_new
            from range(6) as given(n)
      - input: ref('outstage_events')
        format: sql
        rows: |
          select 'usage' as dataset, 'e' || n as event_id, timestamp '2026-03-04' as event_time
            from range(7) as given(n)
      - input: ref('input_event_ids')
        format: sql
        rows: select 'stays' as event_id
    expect:
      rows: [{code: mass_deletion, facts: '{"old":3,"new":1}'}]
