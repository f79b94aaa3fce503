models:
  - name: input_stage_table
    description: A user's stage object.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: input_snapshot
    description: An object's snapshot.
    config: *step
  - name: step_stage_rows
    description: The step stage_rows, for an object with every control column.
    config: *step
  - name: step_stage_rows_shared
    description: The step stage_rows, for an object with no control column.
    config: *step
  - name: step_row_problems
    description: The step row_problems, for out_orders with the key cp__id.
    config: *step
  - name: step_row_problems_full
    description: The step row_problems, for a full load.
    config: *step
  - name: step_recent_rows
    description: The step recent_rows, with an hour's overlap on 6 March.
    config: *step
  - name: step_slice_measures
    description: The step slice_measures, for the table orders of the segment shops on 6 March.
    config: *step
  - name: step_changed_clients
    description: The step changed_clients, against the slices that slice_measures makes of a snapshot.
    config: *step
  - name: step_changed_clients_full
    description: The step changed_clients, with --full.
    config: *step
  - name: step_rows_of_clients
    description: The step rows_of_clients.
    config: *step

unit_tests:
  - name: a_blank_client_is_null_a_time_is_utc_and_a_null_deletion_is_false
    model: step_stage_rows
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_stage_table')
        format: sql
        rows: |
          select * from (values
            ('Elm', timestamptz '2026-03-04 01:00:00+02', 1, 1, 'a'),
            ('', null, null, 2, 'b'),
            ('  ', timestamptz '2026-03-04 00:00:00+00', 0, 3, null)
          ) as given(x__client_id, x__timestamp, x__deleted, cp__id, note)
    expect:
      format: csv
      rows: |
        x__client_id,x__timestamp,x__deleted,id,note
        Elm,2026-03-03 23:00:00,true,1,a
        ,,false,2,b
        ,2026-03-04,false,3,

  - name: a_shared_object_is_one_slice_under_the_empty_id
    model: step_stage_rows_shared
    config: *test
    given:
      - input: ref('input_stage_table')
        format: sql
        rows: |
          select * from (values (1)) as given(cp__id)
    expect:
      format: sql
      rows: |
        select '' as x__client_id, null as x__timestamp, false as x__deleted, 1 as id

  - name: rows_with_no_client_time_or_key_are_counted
    model: step_row_problems
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', date '2026-03-04', 1),
            ('', date '2026-03-04', 1),
            (null, null, 1),
            ('elm', null, 1)
          ) as given(x__client_id, x__timestamp, id)
          union all
          select 'elm', date '2026-03-04', null from range(1200)
    expect:
      rows:
        - code: null_client_id
          subject: out_orders
          message: >-
            it has 1 row with a null or empty x__client_id, such as one with the key [cp__id: 1]. Fill it in, or filter
            such rows out.
        - code: null_timestamp
          subject: out_orders
          message: >-
            it has 2 rows with a null x__timestamp, such as one of the client elm, with the key [cp__id: 1]. Fill it
            in, or filter such rows out.
        - code: null_key
          subject: out_orders
          message: >-
            it has 1,200 rows with a null cp__id, such as one of the client elm, with the key [cp__id: null]. Fill it
            in, or filter such rows out.

  - name: a_full_load_needs_no_time_or_key
    model: step_row_problems_full
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values ('elm', null, null)) as given(x__client_id, x__timestamp, id)
    expect:
      rows: []

  - name: each_client_is_read_from_the_overlap_before_its_watermark_and_faulty_rows_always
    model: step_recent_rows
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-04 10:59:59.999999', 1, 'too_old'),
            ('elm', timestamp '2026-03-04 11:00:00', 1, 'in_overlap'),
            ('Elm', timestamp '2020-01-01', 1, 'new_client'),
            ('oak', timestamp '2020-01-01', 1, 'clock_went_back'),
            ('ash', timestamp '2020-01-01', 1, 'no_watermark'),
            ('elm', null, 1, 'no_time'),
            ('elm', timestamp '2020-01-01', null, 'no_key'),
            (null, timestamp '2020-01-01', 1, 'no_client')
          ) as given(x__client_id, x__timestamp, id, note)
      - input: ref('outstage_slices')
        format: csv
        rows: |
          client_id,watermark
          elm,2026-03-04 12:00:00
          oak,2030-01-01
          ash,
    expect:
      format: csv
      rows: |
        note
        in_overlap
        new_client
        clock_went_back
        no_watermark
        no_time
        no_key
        no_client

  - name: a_slice_counts_its_visible_rows_and_its_watermark_ignores_the_future
    model: step_slice_measures
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'é', json '{"a":1}'),
            ('elm', timestamp '2026-03-02', false, null, null, null),
            ('elm', timestamp '2026-03-03', true, 3, 'deleted', null),
            ('Elm', timestamp '2030-01-01', true, 1, 'deleted', null),
            ('oak', null, false, 1, 'abc', null)
          ) as given(x__client_id, x__timestamp, x__deleted, id, note, tags)
    expect:
      format: csv
      rows: |
        segment,table_name,client_id,row_count,byte_count,watermark
        shops,orders,elm,2,25,2026-03-03
        shops,orders,Elm,0,0,
        shops,orders,oak,1,11,

  - name: a_client_has_changed_if_its_visible_rows_differ_in_any_order
    model: step_changed_clients
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values
            ('steady', false, 2, null),
            ('steady', false, 1, 'a'),
            ('steady', true, 3, 'deleted'),
            ('edited', false, 1, 'A'),
            ('swapped', false, 1, 'b'),
            ('swapped', false, 2, 'a'),
            ('doubled', false, 1, 'a'),
            ('doubled', false, 1, 'a'),
            ('emptied', true, 1, 'a'),
            ('new', false, 1, 'a'),
            ('never_seen', true, 1, 'a'),
            (null, true, 1, 'a')
          ) as given(x__client_id, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, false as x__deleted, cast(null as timestamp) as x__timestamp
          from (values
            ('steady', 1, 'a'), ('steady', 2, null), ('edited', 1, 'a'), ('swapped', 1, 'a'), ('swapped', 2, 'b'),
            ('doubled', 1, 'a'), ('emptied', 1, 'a'), ('gone', 1, 'a')
          ) as given(x__client_id, id, note)
    expect:
      rows:
        - x__client_id: edited
        - x__client_id: swapped
        - x__client_id: doubled
        - x__client_id: emptied
        - x__client_id: new
        - x__client_id: gone
        - x__client_id: null

  - name: with_full_every_client_counts_as_changed
    model: step_changed_clients_full
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values ('never_seen', true, 1)) as given(x__client_id, x__deleted, id)
      - input: ref('outstage_slices')
        format: csv
        rows: |
          client_id
          gone
    expect:
      format: csv
      rows: |
        x__client_id
        never_seen
        gone

  - name: listed_clients_bring_their_rows_once_and_a_null_brings_those_with_none
    model: step_rows_of_clients
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values ('elm', 1), ('elm', 2), ('Elm', 3), (null, 4)) as given(x__client_id, id)
      - input: ref('step_changed_clients')
        format: sql
        rows: |
          select * from (values ('elm'), ('elm'), ('gone'), (null)) as given(x__client_id)
    expect:
      format: csv
      rows: |
        x__client_id,id
        elm,1
        elm,2
        ,4
