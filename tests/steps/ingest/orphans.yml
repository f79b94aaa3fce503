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
  - name: step_orphan_standings
    description: The step orphan_standings.
    config: *step
  - name: step_displaced_events
    description: The step displaced_events.
    config: *step
  - name: step_doubled_events
    description: The step doubled_events.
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

  - name: an_orphan_is_displaced_by_a_row_that_takes_its_place_or_its_amount
    # Each orphan has a day of its own, and the value 10.
    model: step_displaced_events
    config: *test
    given:
      - input: ref('step_orphan_standings')
        format: sql
        rows: |
          select event_id, event_id like 'listed%' as is_listed, event_id = 'skipped' as is_skipped, false as has_aged_out
          from unnest([
            'retagged', 'other type', 'skipped', 'listed, late row', 'listed, reloaded', 'listed, common value',
            'merged', 'beside a correction', 'own, other own', 'own, rekeyed', 'shifted', 'a day later'
          ]) as given(event_id)
      - input: ref('outstage_events')
        format: sql
        rows: |
          select event_id, timestamp '2026-03-01' + to_days(2 * day) as event_time, 'cost' as metric_type,
            10.0::double as metric_value, event_id not like 'own%' as has_generated_id, timestamp '2026-04-01' as ingested_at,
            case when day >= 10 then json_object('k', 'v' || day) else json '{}' end as labels,
            json '{}' as project_labels, json '{}' as system_labels, json '{}' as fixed_dimensions
          from (values
            (1, 'retagged'), (2, 'other type'), (3, 'skipped'), (4, 'listed, late row'), (5, 'listed, reloaded'),
            (6, 'listed, common value'), (7, 'merged'), (8, 'beside a correction'), (9, 'own, other own'),
            (10, 'own, rekeyed'), (11, 'shifted'), (12, 'a day later')
          ) as given(day, event_id)
      - input: ref('step_row_outcomes')
        format: sql
        rows: |
          select *, timestamp '2026-03-01' + to_days(2 * day) + to_hours(hours) as event_time, day as set_id,
            day not in (9, 10) as has_generated_id
          from (values
            (1, 0, 'inserted', 'cost', 3.0::double, null::double), (2, 0, 'inserted', 'usage', 10, null),
            (3, 0, 'inserted', 'cost', 10, null), (4, 0, 'inserted', 'cost', 3, null),
            (5, 0, 'inserted', 'cost', 10, null), (6, 0, 'inserted', 'cost', 10, null),
            (6, 0, 'unchanged', 'cost', 10, 10), (7, 0, 'updated', 'cost', 250000010.1, 250000000.1), (8, 0, 'updated', 'cost', 10, 3),
            (9, 0, 'inserted', 'cost', 3, null), (10, 0, 'inserted', 'cost', 10, null),
            (11, -9, 'inserted', 'cost', 3, null), (12, 24, 'inserted', 'cost', 10, null)
          ) as given(day, hours, outcome, metric_type, metric_value, stored_value)
      - input: ref('step_dimension_sets')
        format: sql
        rows: select n as set_id, sha256('5:label1:k3:v' || n) as dimensions_hash from range(1, 13) as given(n)
    expect:
      rows:
        - {event_id: retagged, displacement: replaced}
        - {event_id: 'listed, reloaded', displacement: replaced}
        - {event_id: merged, displacement: replaced}
        - {event_id: 'own, rekeyed', displacement: moved}
        - {event_id: shifted, displacement: moved}

  - name: an_orphan_goes_when_it_is_old_enough_and_its_row_is_not_just_skipped
    model: step_orphan_fates
    config: *test
    given:
      - input: ref('step_orphan_standings')
        format: sql
        rows: |
          select *, 'usage' as dataset, event_id = 'skipped' as is_skipped, event_id = 'waited' as is_waiting,
            false as is_listed, event_id = 'aged' as has_aged_out
          from (values
            ('old', timestamp '2026-03-04', timestamp '2026-03-04'),
            ('young', timestamp '2026-03-04', timestamp '2026-03-05'),
            ('skipped', timestamp '2026-03-04', timestamp '2026-03-04'),
            ('waited', timestamp '2026-03-01', timestamp '2026-03-04'),
            ('displaced', timestamp '2026-03-01', timestamp '2026-03-04'),
            ('aged', timestamp '2026-03-01', timestamp '2026-03-04'),
            ('neighbour', timestamp '2026-03-01', timestamp '2026-03-04')
          ) as given(event_id, event_time, ingested_at)
      - input: ref('step_displaced_events')
        format: sql
        rows: select 'displaced' as event_id, 'replaced' as displacement
    expect:
      format: csv
      rows: |
        event_id,outcome
        old,orphan_deleted
        young,orphan_waiting
        skipped,orphaned
        waited,orphan_deleted
        displaced,orphan_deleted
        aged,orphan_aged_out
        neighbour,orphaned

  - name: only_an_unlisted_orphan_holds_a_run
    model: step_new_orphans
    config: *test
    given:
      - input: ref('step_orphan_fates')
        format: sql
        rows: select * from (values ('known', true), ('new', false)) as given(event_id, is_listed)
    expect:
      rows: [{code: new_orphans, facts: '{"count":1,"example":"new"}'}]

  - name: under_20_events_that_only_seem_to_have_moved_hold_nothing
    model: step_doubled_events
    config: *test
    given:
      - input: ref('step_orphan_fates')
        format: sql
        rows: |
          select 'usage' as dataset, 'e' || n as event_id, timestamp '2026-03-04' as event_time,
            case when n < 19 then 'moved' end as displacement, 'orphaned' as outcome
          from range(30) as given(n)
    expect:
      rows: []

  - name: orphans_that_were_already_let_go_do_not_count_towards_half
    model: step_mass_deletion
    config: *test
    given:
      - input: ref('step_orphan_fates')
        format: sql
        rows: |
          select timestamp '2026-03-04' as event_time, 'orphan_waiting' as outcome, n >= 2 as is_waiting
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
