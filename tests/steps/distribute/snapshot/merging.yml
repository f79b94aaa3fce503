models:
  - name: step_newer_rows
    description: The step newer_rows, for an object with the key id.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_surplus_rows
    description: The step surplus_rows, whatever the time of the rows.
    config: *step
  - name: step_unseen_rows
    description: The step unseen_rows.
    config: *step
  - name: step_reshaped_history
    description: The step reshaped_history, for a shape that retypes id, respells note, adds day and drops size.
    config: *step
  - name: step_rebuilt_rows
    description: The step rebuilt_rows, for an object with the key id and a history.
    config: *step
  - name: step_rebuilt_rows_full
    description: The step rebuilt_rows, for a full load.
    config: *step
  - name: step_rebuilt_rows_append
    description: The step rebuilt_rows, for an object with no key that has gained the field note.
    config: *step
  - name: step_rebuilt_rows_append_after_full
    description: The step rebuilt_rows, for an object with no key that has gained x__timestamp.
    config: *step

unit_tests:
  - name: the_newest_version_wins_then_a_deletion_then_the_stage_then_the_greater_values
    model: step_newer_rows
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', 1, date '2026-03-03', false, 'newer'),
            ('elm', 1, date '2026-03-02', true, 'outdated'),
            ('Elm', 1, date '2026-03-01', false, 'other client'),
            ('elm', 2, date '2026-03-01', false, 'late'),
            ('elm', 3, date '2026-03-02', false, 'stored'),
            ('elm', 4, date '2026-03-02', false, 'edited'),
            ('elm', 5, date '2026-03-02', true, 'stored'),
            ('elm', 5, date '2026-03-02', false, 'tied'),
            ('elm', 6, date '2026-03-02', false, 'tied with a deletion'),
            ('elm', 7, date '2026-03-03', false, 'revived'),
            ('elm', 8, date '2026-03-02', false, null),
            ('elm', 8, date '2026-03-02', false, 'a'),
            ('elm', 8, date '2026-03-02', false, 'b'),
            ('elm', 9, date '2026-03-02', true, 'never stored')
          ) as given(x__client_id, id, x__timestamp, x__deleted, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select 'elm' as x__client_id, cast(id as integer) as id, date '2026-03-02' as x__timestamp,
            id in (6, 7) as x__deleted, 'stored' as note
          from range(1, 8) as given(id)
    expect:
      format: csv
      rows: |
        x__client_id,id,x__deleted,note
        elm,1,false,newer
        Elm,1,false,other client
        elm,4,false,edited
        elm,5,true,stored
        elm,7,false,revived
        elm,8,false,b
        elm,9,true,never stored

  - name: three_equal_rows_against_two_leave_one
    model: step_surplus_rows
    config: *test
    given:
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select *, date '2026-03-02' as x__timestamp
          from (values
            ('elm', false, 'thrice'), ('elm', false, 'thrice'), ('elm', false, 'thrice'), ('elm', false, null),
            ('Elm', false, 'thrice'), ('elm', true, 'once'), ('elm', false, 'once')
          ) as given(x__client_id, x__deleted, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select 'elm' as x__client_id, date '2026-03-01' as x__timestamp, false as x__deleted, note
          from (values ('thrice'), ('thrice'), (null), ('once'), ('once')) as given(note)
    expect:
      format: csv
      rows: |
        x__client_id,x__deleted,note
        elm,false,thrice
        Elm,false,thrice
        elm,true,once

  - name: a_keyless_row_is_appended_once_and_an_edit_or_another_time_makes_a_new_one
    model: step_unseen_rows
    config: *test
    given:
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', date '2026-03-01', false, 'seen'),
            ('elm', date '2026-03-02', false, 'edited'),
            ('elm', date '2026-03-03', false, 'later'),
            ('elm', date '2026-03-03', false, 'twin'),
            ('elm', date '2026-03-03', false, 'twin')
          ) as given(x__client_id, x__timestamp, x__deleted, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', date '2026-03-01', false, 'seen'),
            ('elm', date '2026-03-02', false, 'original'),
            ('elm', date '2026-03-02', false, 'later')
          ) as given(x__client_id, x__timestamp, x__deleted, note)
    expect:
      format: csv
      rows: |
        x__timestamp,note
        2026-03-02,edited
        2026-03-03,later
        2026-03-03,twin
        2026-03-03,twin

  - name: old_rows_are_cast_gain_nulls_and_lose_columns_and_those_of_a_full_load_are_oldest
    model: step_reshaped_history
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', true, 1, 'a', 5),
            ('oak', null, false, 2, 'b', 6)
          ) as given(x__client_id, x__timestamp, x__deleted, id, note, size)
    expect:
      format: sql
      rows: |
        select * from (values
          ('elm', timestamp '2026-03-01', true, 'a', 1.00, null),
          ('oak', timestamp '1970-01-01', false, 'b', 2.00, null)
        ) as wanted(x__client_id, x__timestamp, x__deleted, note, id, day)

  - name: a_rebuilt_upsert_keeps_the_history_that_the_stage_does_not_beat
    model: step_rebuilt_rows
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', date '2026-03-03', false, 1, 'newer'),
            ('elm', date '2026-03-01', false, 2, 'late'),
            ('elm', date '2026-03-02', false, 3, 'a tie'),
            ('elm', date '2026-03-02', false, 4, 'a tie')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', date '2026-03-02', false, 1, 'stored'),
            ('oak', date '2026-03-02', false, 1, 'stored'),
            ('elm', date '2026-03-02', false, 2, 'stored'),
            ('elm', date '2026-03-02', false, 3, 'stored'),
            ('elm', date '2026-03-02', true, 4, 'stored'),
            ('elm', date '1970-01-01', false, null, 'from before the key')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        x__client_id,id,x__deleted,note
        elm,1,false,newer
        oak,1,false,stored
        elm,2,false,stored
        elm,3,false,a tie
        elm,4,true,stored

  - name: a_rebuilt_full_load_is_the_stage_less_its_deletions
    model: step_rebuilt_rows_full
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values (false, 1), (false, 1), (true, 2)) as given(x__deleted, id)
    expect:
      format: csv
      rows: |
        id
        1
        1

  - name: a_keyless_row_is_not_doubled_by_a_new_column
    model: step_rebuilt_rows_append
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', date '2026-03-02', false, 1, 'staged')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', date '2026-03-02', false, 1, cast(null as varchar)),
            ('elm', date '2026-03-02', false, 2, null),
            ('elm', date '2026-03-01', false, 1, null)
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        x__timestamp,id,note
        2026-03-02,1,staged
        2026-03-02,2,
        2026-03-01,1,

  - name: a_keyless_row_is_not_doubled_by_its_first_timestamp
    model: step_rebuilt_rows_append_after_full
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', date '2026-03-02', false, 1)
          ) as given(x__client_id, x__timestamp, x__deleted, id)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', date '1970-01-01', false, 1),
            ('elm', date '1970-01-01', false, 2)
          ) as given(x__client_id, x__timestamp, x__deleted, id)
    expect:
      format: csv
      rows: |
        x__timestamp,id
        2026-03-02,1
        1970-01-01,2
