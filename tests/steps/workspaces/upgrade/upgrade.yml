models:
  - name: input_other_snapshot
    description: A second snapshot of the same object.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_slice_origins
    description: The step slice_origins.
    config: *step
  - name: step_merged_history
    description: The step merged_history, where one of two snapshots hid the note.
    config: *step

unit_tests:
  - name: a_slice_comes_from_its_own_segment_or_else_from_the_fullest_snapshot
    model: step_slice_origins
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_slices')
        format: csv
        rows: |
          snapshot_name,client_id,row_count
          a,elm,1
          b,elm,9
          b,oak,9
          a,stray,1
          b,stray,2
          unread,stray,9
      - input: ref('outstage_objects')
        rows: [{segment: shops, snapshot_name: a}, {segment: banks, snapshot_name: b}]
      - input: ref('outstage_workspaces')
        rows: [{segment: shops, client_id: elm}, {segment: shops, client_id: oak}]
    expect:
      format: csv
      rows: |
        client_id,snapshot_name
        elm,a
        oak,a
        stray,b

  - name: a_hidden_field_is_filled_where_client_key_and_time_match
    model: step_merged_history
    config: *test
    given:
      - input: ref('input_other_snapshot')
        format: sql
        rows: |
          select *, false as x__deleted, null::text as note
          from (values
            ('elm', timestamp '2026-03-01', 1),
            ('elm', timestamp '2026-03-02', 2),
            ('elm', timestamp '2026-03-01', 3),
            ('oak', timestamp '2026-03-01', 9)
          ) as given(x__client_id, x__timestamp, id)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, false as x__deleted
          from (values
            ('elm', timestamp '2026-03-01', 1, 'filled'),
            ('elm', timestamp '2026-03-01', 2, 'outdated'),
            ('oak', timestamp '2026-03-01', 3, 'own'),
            ('elm', timestamp '2026-03-01', 4, 'not_its_origin')
          ) as given(x__client_id, x__timestamp, id, note)
      - &slice_origins
        input: ref('step_slice_origins')
        format: sql
        rows: select * from (values ('elm', 'narrow'), ('oak', 'wide')) as given(client_id, snapshot_name)
    expect:
      format: csv
      rows: |
        x__client_id,id,note
        elm,1,filled
        elm,2,
        elm,3,
        oak,3,own

  - name: without_a_key_equal_rows_pair_off_and_do_not_multiply
    model: step_merged_history
    config: *test
    overrides:
      vars: {has_key: false}
    given:
      - input: ref('input_other_snapshot')
        format: sql
        rows: |
          select *, false as x__deleted, null::text as note
          from (values
            ('elm', timestamp '2026-03-01', 1),
            ('elm', timestamp '2026-03-01', 1),
            ('elm', timestamp '2026-03-01', 1)
          ) as given(x__client_id, x__timestamp, id)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, false as x__deleted
          from (values
            ('elm', timestamp '2026-03-01', 1, 'a'),
            ('elm', timestamp '2026-03-01', 1, 'b')
          ) as given(x__client_id, x__timestamp, id, note)
      - *slice_origins
    expect:
      format: csv
      rows: |
        x__client_id,id,note
        elm,1,a
        elm,1,b
        elm,1,
