models:
  - name: step_rows_changing_hands
    description: The step rows_changing_hands.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_keys_gaining_owners
    description: The step keys_gaining_owners.
    config: *step

unit_tests:
  - name: rows_change_hands_if_over_two_thirds_of_those_added_were_other_clients
    model: step_rows_changing_hands
    config: &test
      enabled: *in_this_repository
    given:
      - &stored
        input: ref('input_snapshot')
        format: sql
        rows: select 'c' || n % 2 as x__client_id, false as x__deleted, n as id, 'same' as note from range(60) as rows(n)
      - input: ref('step_row_changes')
        format: sql
        rows: select 'oak' as x__client_id, false as x__deleted, n as id, 'same' as note from range(40, 69) as rows(n)
      - input: ref('outstage_slices')
        rows: [{row_count: 200}]
    expect:
      rows:
        - {code: rows_change_hands, facts: '{"count":20,"added":29,"owners":2,"id":null,"key":"cp__id: 40"}'}

  - name: two_thirds_may_be_chance
    model: step_rows_changing_hands
    config: *test
    given:
      - *stored
      - input: ref('step_row_changes')
        format: sql
        rows: select 'oak' as x__client_id, false as x__deleted, n as id, 'same' as note from range(40, 70) as rows(n)
      - input: ref('outstage_slices')
        rows: [{row_count: 200}]
    expect:
      rows: []

  - name: so_may_under_a_tenth_of_the_object
    model: step_rows_changing_hands
    config: *test
    given:
      - *stored
      - input: ref('step_row_changes')
        format: sql
        rows: select 'oak' as x__client_id, false as x__deleted, n as id, 'same' as note from range(40, 69) as rows(n)
      - input: ref('outstage_slices')
        rows: [{row_count: 201}]
    expect:
      rows: []

  - name: so_may_the_rows_of_one_client
    model: step_rows_changing_hands
    config: *test
    given:
      - *stored
      - input: ref('step_row_changes')
        format: sql
        rows: select 'oak' as x__client_id, false as x__deleted, n as id, 'same' as note from range(0, 60, 2) as rows(n)
      - input: ref('outstage_slices')
        rows: [{row_count: 200}]
    expect:
      rows: []

  - name: where_history_is_kept_one_key_that_gains_an_owner_is_held_and_one_that_moves_is_not
    model: step_keys_gaining_owners
    config: *test
    given:
      - *stored
      - input: ref('step_row_changes')
        format: sql
        rows: |
          select *, false as x__deleted
          from (values ('c1', 0, 'new', true), ('c1', 1, 'same', false), ('c0', 1, 'same', true)) as given(x__client_id, id, note, x__is_added)
      - input: ref('outstage_slices')
        rows: [{client_id: c0, row_count: 30}, {client_id: c1, row_count: 30}]
    expect:
      rows:
        - {code: key_gains_owner, client_id: c1, facts: '{"count":1,"key":"cp__id: 0","segment":"shops"}'}

  - name: otherwise_nineteen_may_and_a_new_client_may_number_its_own
    model: step_keys_gaining_owners
    config: *test
    overrides:
      vars: {keeps_history: false}
    given:
      - *stored
      - input: ref('step_row_changes')
        format: sql
        rows: |
          select *, false as x__deleted
          from (select 'c1', n, 'same', true from range(0, 38, 2) as rows(n)
            union all select 'oak', n, 'own', true from range(60) as rows(n)) as given(x__client_id, id, note, x__is_added)
      - input: ref('outstage_slices')
        rows: [{client_id: c0, row_count: 30}, {client_id: c1, row_count: 30}]
    expect:
      rows: []

  - name: but_may_not_get_copies_of_twenty
    model: step_keys_gaining_owners
    config: *test
    overrides:
      vars: {keeps_history: false}
    given:
      - *stored
      - input: ref('step_row_changes')
        format: sql
        rows: |
          select *, false as x__deleted
          from (select 'oak', n, 'same', true from range(20) as rows(n)) as given(x__client_id, id, note, x__is_added)
      - input: ref('outstage_slices')
        rows: [{client_id: c0, row_count: 30}, {client_id: c1, row_count: 30}]
    expect:
      rows: [{code: key_gains_owner, client_id: oak}]

  - name: keys_that_clients_have_shared_may_gain_owners
    model: step_keys_gaining_owners
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 'same' as note
          from (values ('c0', 0, false), ('c0', 3, true), ('c1', 3, false)) as given(x__client_id, id, x__deleted)
      - input: ref('step_row_changes')
        format: sql
        rows: |
          select *, false as x__deleted
          from (values ('c1', 0, 'new', true)) as given(x__client_id, id, note, x__is_added)
      - input: ref('outstage_slices')
        rows: [{client_id: c0, row_count: 30}, {client_id: c1, row_count: 30}]
    expect:
      rows: []
