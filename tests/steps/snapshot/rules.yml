models:
  - name: step_altered_history
    description: The step altered_history.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_moved_keys
    description: The step moved_keys.
    config: *step
  - name: step_outranked_rows
    description: The step outranked_rows, on 10 March.
    config: *step
  - name: step_rows_left_stage
    description: The step rows_left_stage.
    config: *step
  - name: step_shrinkage
    description: The step shrinkage.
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

  - name: a_key_that_gains_a_second_owner_is_told_and_one_that_moves_is_not
    model: step_moved_keys
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: select *, false as x__deleted from (values ('elm', 1), ('elm', 2)) as given(x__client_id, id)
      - &row_changes
        input: ref('step_row_changes')
        format: sql
        rows: |
          select *, false as x__deleted
          from (values ('oak', 1, true), ('elm', 2, false), ('oak', 2, true)) as given(x__client_id, id, x__is_added)
    expect:
      rows: [{code: moved_keys, facts: '{"count":1,"segment":"shops"}'}]

  - name: keys_that_clients_already_share_may_gain_owners
    model: step_moved_keys
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, false as x__deleted
          from (values ('elm', 1), ('elm', 2), ('elm', 3), ('oak', 3)) as given(x__client_id, id)
      - *row_changes
    expect:
      rows: []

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
      rows: [{code: future_versions, facts: '{"count":1,"time":"2026-03-20T00:00:00.000000Z"}'}]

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

  - name: an_object_may_lose_half_of_its_rows
    model: step_shrinkage
    config: *test
    given:
      - &slices
        input: ref('outstage_slices')
        rows: [{client_id: elm, row_count: 4}]
      - &row_changes_2
        input: ref('step_row_changes')
        format: sql
        rows: select 'elm' as x__client_id, false as x__deleted, false as x__is_added from range(2)
      - &workspaces
        input: ref('outstage_workspaces')
        rows: [{segment: shops, client_id: elm}]
    expect:
      rows: []

  - name: max_shrink_sets_the_share_that_may_go
    model: step_shrinkage
    config: *test
    overrides:
      vars: {max_shrink: 0.25}
    given:
      - *slices
      - *row_changes_2
      - *workspaces
    expect:
      rows: [{code: object_shrinks, facts: '{"rows":"its rows","old":4,"new":2,"most":"max_shrink (0.25)"}'}]

  - name: rows_that_pass_to_an_unregistered_client_count_as_lost
    model: step_shrinkage
    config: *test
    given:
      - *slices
      - input: ref('step_row_changes')
        format: sql
        rows: |
          select 'elm' as x__client_id, false as x__deleted, false as x__is_added from range(3)
          union all select 'ELM', false, true from range(3)
      - *workspaces
    expect:
      rows:
        - {code: object_shrinks, facts: '{"rows":"its rows that have a workspace","old":4,"new":1,"most":"half"}'}
