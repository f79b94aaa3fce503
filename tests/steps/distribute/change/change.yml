models:
  - name: step_shrinkage
    description: The step shrinkage.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_altered_history
    description: The step altered_history.
    config: *step
  - name: step_dropped_history
    description: The step dropped_history.
    config: *step
  - name: step_moved_keys
    description: The step moved_keys.
    config: *step
  - name: step_outranked_rows
    description: The step outranked_rows.
    config: *step

unit_tests:
  - name: rows_that_lose_their_workspace_count_as_lost
    model: step_shrinkage
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_slices')
        format: sql
        rows: |
          select * from (values
            ('elm', 3)
          ) as given(client_id, row_count)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'a'),
            ('ELM', timestamp '2026-03-01', false, 2, 'b'),
            ('ELM', timestamp '2026-03-01', false, 3, 'c'),
            ('elm', timestamp '2026-03-01', true, 4, 'd')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('outstage_workspaces')
        format: sql
        rows: |
          select 'elm' as client_id
    expect:
      format: csv
      rows: |
        code,message
        object_shrinks,"this load takes its rows that have a workspace from 3 to 1, a loss of more than max_shrink (0.5)."

  - name: losing_exactly_the_share_is_allowed
    model: step_shrinkage
    config: *test
    given:
      - input: ref('outstage_slices')
        format: sql
        rows: |
          select * from (values
            ('elm', 2)
          ) as given(client_id, row_count)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'a')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('outstage_workspaces')
        format: sql
        rows: |
          select 'elm' as client_id
    expect:
      format: csv
      rows: |
        code

  - name: a_cast_alters_the_live_values_that_it_cannot_give_back
    model: step_altered_history
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, '7'),
            ('elm', timestamp '2026-03-01', false, 2, '007'),
            ('elm', timestamp '2026-03-01', true, 3, '008')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        code,message
        history_altered,casting note from VARCHAR to INTEGER would change 1 value in its history.

  - name: a_respelt_column_is_not_dropped
    model: step_dropped_history
    config: *test
    given: []
    expect:
      format: csv
      rows: |
        code,message
        history_column_dropped,"the column note would be dropped from its history, for good."

  - name: a_second_owner_is_told_when_keys_had_one
    model: step_moved_keys
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'a'),
            ('oak', timestamp '2026-03-01', true, 1, 'gone')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'a'),
            ('oak', timestamp '2026-03-02', false, 1, 'a')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        code
        moved_keys

  - name: keys_that_clients_already_share_draw_no_warning
    model: step_moved_keys
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'a'),
            ('oak', timestamp '2026-03-01', false, 1, 'b')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'a'),
            ('oak', timestamp '2026-03-01', false, 1, 'b'),
            ('ash', timestamp '2026-03-02', false, 1, 'c')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        code

  - name: only_a_version_over_a_day_ahead_is_told
    model: step_outranked_rows
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-09', false, 1, 'far'),
            ('elm', timestamp '2026-03-04', false, 2, 'near')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-02', false, 1, 'a'),
            ('elm', timestamp '2026-03-09', false, 1, 'far'),
            ('elm', timestamp '2026-03-02', false, 2, 'b'),
            ('oak', timestamp '2026-03-02', false, 1, 'c')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        message
        "1 row did not load, since a version dated as late as 2026-03-09T00:00:00.000000Z is newer. If that date is wrong, correct it and discard the history: outstage run shops --reset out_t"
