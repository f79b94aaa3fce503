models:
  - name: step_altered_history
    description: The step altered_history.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_tied_versions
    description: The step tied_versions.
    config: *step
  - name: step_idle_deletions
    description: The step idle_deletions.
    config: *step
  - name: step_outranked_rows
    description: The step outranked_rows, on 10 March.
    config: *step
  - name: step_rows_left_stage
    description: The step rows_left_stage.
    config: *step

unit_tests:
  - name: a_cast_alters_what_it_cannot_restore_and_of_a_deletion_only_the_key
    model: step_altered_history
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            (false, '1', 2::double), (false, '2', 2.5), (true, '3', 2.5), (true, '04', null)
          ) as given(x__deleted, id, amount)
    expect:
      rows:
        - {code: history_altered, facts: '{"name":"id","old":"VARCHAR","new":"BIGINT","count":1}'}
        - {code: history_altered, facts: '{"name":"amount","old":"DOUBLE","new":"BIGINT","count":1}'}

  - name: only_differing_versions_at_the_newest_time_tie_and_not_once_one_is_stored
    model: step_tied_versions
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select *, timestamp '2026-03-01' as x__timestamp, 1 as id, hash(note) as x__hash
          from (values
            ('live', 2, false, 'a'), ('live', 2, false, 'b'),
            ('deleted', 2, false, 'a'), ('deleted', 2, true, 'a'),
            ('equal', 2, false, 'a'), ('equal', 2, false, 'a'),
            ('deletions', 2, true, 'a'), ('deletions', 2, true, 'b'),
            ('older', 1, false, 'a'), ('older', 1, false, 'b'), ('older', 2, false, 'c'),
            ('stored', 2, false, 'a'), ('stored', 2, false, 'b')
          ) as given(x__client_id, x__nanoseconds, x__deleted, note)
      - input: ref('step_settled_rows')
        format: sql
        rows: |
          select unnest(['live', 'deleted', 'equal', 'deletions', 'older', 'stored']) as x__client_id, 1 as id,
            timestamp '2026-03-01' as x__timestamp, 2 as x__nanoseconds
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, timestamp '2026-03-01' as x__timestamp, 2 as x__nanoseconds, false as x__deleted, 1 as id,
            hash(note) as x__hash
          from (values ('stored', 'b'), ('live', 'neither')) as given(x__client_id, note)
    expect:
      rows:
        - {code: tied_versions, client_id: live, facts: '{"count":2,"key":"cp__id: 1","segment":"shops"}'}
        - {code: tied_versions, client_id: deleted, facts: '{"count":2,"key":"cp__id: 1","segment":"shops"}'}

  - name: a_deletion_without_a_key_is_held_if_an_earlier_equal_row_would_stay
    model: step_idle_deletions
    config: *test
    given:
      - input: ref('step_row_changes')
        format: sql
        rows: select unnest(['elm', 'again', 'other']) as x__client_id, 2 as x__timestamp, true as x__deleted, 7 as x__hash
      - input: ref('step_settled_rows')
        format: sql
        rows: |
          select *, false as x__deleted
          from (values ('elm', 1, 7), ('again', 3, 7), ('other', 1, 8)) as given(x__client_id, x__timestamp, x__hash)
    expect:
      rows: [{code: idle_deletions, client_id: elm, facts: '{"count":1,"id":"elm","segment":"shops"}'}]

  - name: only_a_row_that_loses_to_a_version_over_a_day_ahead_is_told
    model: step_outranked_rows
    config: *test
    given:
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-09', 1),
            ('elm', timestamp '2026-03-20', 1),
            ('oak', timestamp '2026-03-09', 1),
            ('elm', timestamp '2026-03-09', 2)
          ) as given(x__client_id, x__timestamp, id)
      - input: ref('step_settled_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-20', 1),
            ('oak', timestamp '2026-03-09', 1),
            ('elm', timestamp '2026-03-11', 2)
          ) as given(x__client_id, x__timestamp, id)
    expect:
      rows:
        - code: future_versions
          client_id: elm
          facts: '{"count":1,"time":"2026-03-20T00:00:00.000000Z","key":"cp__id: 1"}'

  - name: each_client_whose_rows_depend_on_stage_holds_is_held
    model: step_rows_left_stage
    config: *test
    given:
      - input: ref('step_settled_rows')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('ash', timestamp '2026-03-01', false, 1, 'same'),
            ('elm', timestamp '2026-03-01', false, 2, 'left'),
            ('oak', timestamp '2026-03-02', false, 3, 'newer')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('ash', timestamp '2026-03-01', false, 1, 'same'),
            ('oak', timestamp '2026-03-01', false, 3, 'older')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      rows:
        - {code: rows_left_stage, client_id: elm, facts: '{"count":2,"key":"cp__id: 2","segment":"shops"}'}
        - {code: rows_left_stage, client_id: oak, facts: '{"count":2,"key":"cp__id: 2","segment":"shops"}'}

  - name: a_deletion_that_has_left_the_stage_holds_nothing
    model: step_rows_left_stage
    config: *test
    given:
      - input: ref('step_settled_rows')
        format: sql
        rows: |
          select *, 0 as x__nanoseconds, hash(id, note) as x__hash
          from (values
            ('elm', timestamp '2026-03-01', false, 1, 'same'),
            ('elm', timestamp '2026-03-01', true, 2, 'deleted')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('step_stage_rows')
        format: sql
        rows: |
          select 'elm' as x__client_id, timestamp '2026-03-01' as x__timestamp, false as x__deleted, 1 as id,
            'same' as note, 0 as x__nanoseconds, hash(id, note) as x__hash
    expect:
      rows: []
