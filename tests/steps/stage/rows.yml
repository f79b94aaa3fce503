models:
  - name: input_stage_table
    description: A stage object.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_stage_rows
    description: The step stage_rows.
    config: *step
  - name: step_row_problems
    description: The step row_problems.
    config: *step

unit_tests:
  - name: a_blank_client_id_is_null_and_any_other_stays_exact
    model: step_stage_rows
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_stage_table')
        format: sql
        rows: |
          select * from (values
            ('', false, 1),
            ('  ', false, 2),
            ('Elm ', null, 3),
            ('elm', true, 4)
          ) as given(x__client_id, x__deleted, cp__id)
    expect:
      format: csv
      rows: |
        id,x__client_id,x__deleted
        1,,false
        2,,false
        3,Elm ,false
        4,elm,true

  - name: an_upsert_needs_a_client_a_time_and_a_key_in_every_row
    model: step_row_problems
    config: *test
    given:
      - &stage_rows
        input: ref('step_stage_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', 1),
            (null, timestamp '2026-03-01', 2),
            (null, timestamp '2026-03-01', 3),
            ('oak', null, 4),
            ('ash', timestamp '2026-03-01', null)
          ) as given(x__client_id, x__timestamp, id)
    expect:
      rows:
        - {facts: '{"fault":"a null or empty x__client_id","count":2,"id":null,"key":"cp__id: 2"}'}
        - {facts: '{"fault":"a null x__timestamp","count":1,"id":"oak","key":"cp__id: 4"}'}
        - {facts: '{"fault":"a null cp__id","count":1,"id":"ash","key":"cp__id: null"}'}

  - name: a_full_load_needs_only_a_client
    model: step_row_problems
    config: *test
    overrides:
      vars: {load_mode: full}
    given:
      - *stage_rows
    expect:
      rows:
        - {code: null_value, facts: '{"fault":"a null or empty x__client_id","count":2,"id":null,"key":"cp__id: 2"}'}
