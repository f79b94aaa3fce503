models:
  - name: input_snapshot
    description: A snapshot's rows.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_settled_rows
    description: The step settled_rows, on 10 March.
    config: *step
  - name: step_owned_versions
    description: The step owned_versions.
    config: *step
  - name: step_surplus_rows
    description: The step surplus_rows, by id and time.
    config: *step

unit_tests:
  - name: a_full_load_is_the_live_rows_of_the_stage
    model: step_settled_rows
    config: &test
      enabled: *in_this_repository
    overrides:
      vars: {load_mode: full}
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', null, false, 1, 'twice'),
            ('elm', null, false, 1, 'twice'),
            ('elm', null, true, 2, 'deleted')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select 'elm' as x__client_id, null as x__timestamp, false as x__deleted, 3 as id, 'left' as note, 0 as
            x__nanoseconds, hash(id, note) as x__hash
    expect:
      rows: [{x__client_id: elm, id: 1, note: twice}, {x__client_id: elm, id: 1, note: twice}]

  - name: an_append_keeps_rows_that_left_and_counts_none_twice
    model: step_settled_rows
    config: *test
    overrides:
      vars: {load_mode: append}
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-02', false, 1, 'still_staged'),
            ('elm', timestamp '2026-03-03', false, 2, 'later')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-02', false, 1, 'still_staged'),
            ('elm', timestamp '2026-03-01', false, 2, 'later'),
            ('elm', timestamp '2026-03-01', false, 3, 'left')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        x__client_id,id,note
        elm,1,still_staged
        elm,2,later
        elm,2,later
        elm,3,left

  - name: a_row_of_a_former_full_load_is_known_without_its_time
    model: step_settled_rows
    config: *test
    overrides:
      vars: {load_mode: append, stored_mode: full}
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select 'elm' as x__client_id, timestamp '2026-03-02' as x__timestamp, false as x__deleted, 1 as id,
            'same' as note, 0 as x__nanoseconds, hash(id, note) as x__hash
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select 'elm' as x__client_id, timestamp '2026-03-01' as x__timestamp, false as x__deleted, 1 as id,
            'same' as note, 0 as x__nanoseconds, hash(id, note) as x__hash
    expect:
      rows: [{id: 1, x__timestamp: '2026-03-02'}]

  - name: an_upsert_keeps_each_clients_newest_version_of_a_key
    model: step_settled_rows
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-03', false, 1, 'newer'),
            ('elm', timestamp '2026-03-01', false, 2, 'late'),
            ('elm', timestamp '2026-03-03', true, 3, 'deleted')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-02', false, 1, 'stored'),
            ('oak', timestamp '2026-03-02', false, 1, 'stored'),
            ('elm', timestamp '2026-03-02', false, 2, 'stored'),
            ('elm', timestamp '2026-03-02', false, 3, 'stored')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        x__client_id,id,x__deleted,note
        elm,1,false,newer
        oak,1,false,stored
        elm,2,false,stored
        elm,3,true,deleted

  - name: the_stages_version_beats_a_stored_one_of_the_same_time
    model: step_settled_rows
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-02', false, 1, 'corrected'),
            ('elm', timestamp '2026-03-02', false, 2, 'restored')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-02', false, 1, 'stored'),
            ('elm', timestamp '2026-03-02', true, 2, 'stored')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      rows: [{id: 1, x__deleted: false, note: corrected}, {id: 2, x__deleted: false, note: restored}]

  - name: a_version_from_the_future_stays_until_the_stage_has_another
    model: step_settled_rows
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select 'elm' as x__client_id, timestamp '2026-03-02' as x__timestamp, false as x__deleted, 1 as id,
            'mended' as note, 0 as x__nanoseconds, hash(id, note) as x__hash
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-20', false, 1, 'future'),
            ('elm', timestamp '2026-03-20', false, 2, 'future')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      rows: [{id: 1, note: mended}, {id: 2, note: future}]

  - name: where_the_stage_is_the_truth_only_its_newest_versions_stay
    model: step_settled_rows
    config: *test
    overrides:
      vars: {keeps_history: false}
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-01', false, 1, 'old'),
            ('elm', timestamp '2026-03-02', false, 1, 'newest')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-03', false, 1, 'stored'),
            ('elm', timestamp '2026-03-03', false, 2, 'left')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      rows: [{id: 1, note: newest}]

  - name: a_key_belongs_to_the_client_of_its_newest_version
    model: step_owned_versions
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-02', false, 1, 'stored', false),
            ('oak', timestamp '2026-03-03', false, 1, 'moved', true),
            ('elm', timestamp '2026-03-02', false, 2, 'stored', false),
            ('oak', timestamp '2026-03-01', false, 2, 'late', true),
            ('oak', timestamp '2026-03-02', false, 3, 'stored', false),
            ('elm', timestamp '2026-03-02', false, 3, 'moved_in_place', true)
          ) as given(x__client_id, x__timestamp, x__deleted, id, note, x__is_staged)
    expect:
      format: csv
      rows: |
        x__client_id,id,x__deleted,note
        oak,1,false,moved
        elm,2,false,stored
        elm,3,false,moved_in_place

  - name: a_deletion_concerns_only_the_client_that_it_names
    model: step_owned_versions
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-02', false, 1, 'stored', false),
            ('oak', timestamp '2026-03-03', true, 1, 'stray', true)
          ) as given(x__client_id, x__timestamp, x__deleted, id, note, x__is_staged)
    expect:
      format: csv
      rows: |
        x__client_id,id,x__deleted,note
        elm,1,false,stored
        oak,1,true,stray

  - name: a_former_owners_row_does_not_return_once_the_key_is_deleted
    model: step_owned_versions
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-02', false, 1, 'stored', false),
            ('oak', timestamp '2026-03-03', false, 1, 'moved', true),
            ('oak', timestamp '2026-03-04', true, 1, 'deleted', true),
            ('', timestamp '2026-03-03', true, 2, null, false),
            ('elm', timestamp '2026-03-02', false, 2, 'former', true)
          ) as given(x__client_id, x__timestamp, x__deleted, id, note, x__is_staged)
    expect:
      rows:
        - {x__client_id: oak, id: 1, x__deleted: true, note: deleted}
        - {x__client_id: '', id: 1, x__deleted: true, note: null}
        - {x__client_id: '', id: 2, x__deleted: true, note: null}

  - name: three_equal_rows_against_two_leave_one
    model: step_surplus_rows
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-01', false, 1, 'a'),
            ('elm', timestamp '2026-03-01', false, 1, 'b'),
            ('elm', timestamp '2026-03-01', false, 2, 'a')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-01', false, 1, 'c'),
            ('elm', timestamp '2026-03-01', false, 1, 'c'),
            ('elm', timestamp '2026-03-01', false, 1, 'c'),
            ('oak', timestamp '2026-03-01', false, 2, 'a')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      rows: [{x__client_id: elm, id: 1}, {x__client_id: oak, id: 2}]
