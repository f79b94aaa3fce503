models:
  - name: step_slice_counts
    description: The step slice_counts.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_shrinkage
    description: The step shrinkage.
    config: *step
  - name: step_emptied_clients
    description: The step emptied_clients.
    config: *step

unit_tests:
  - name: a_row_counts_as_deleted_if_a_deletion_names_it_and_no_version_follows
    model: step_slice_counts
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_slices')
        rows: [{client_id: elm, row_count: 5}]
      - input: ref('step_row_changes')
        format: sql
        rows: |
          select *, false as x__deleted
          from (values ('elm', 1, false), ('elm', 2, false), ('elm', 3, false), ('elm', 3, true), ('oak', 2, true))
            as given(x__client_id, id, x__is_added)
      - input: ref('step_stage_rows')
        format: sql
        rows: select *, true as x__deleted from (values ('elm', 1), ('elm', 3), ('ash', 2)) as given(x__client_id, id)
    expect:
      format: csv
      rows: |
        client_id,old_count,new_count,deleted_count
        elm,5,3,1
        oak,0,1,0

  - name: an_object_may_lose_half_of_its_rows_besides_those_that_are_deleted
    model: step_shrinkage
    config: *test
    given:
      - &counts
        input: ref('step_slice_counts')
        format: sql
        rows: select 'elm' as client_id, 4 as old_count, 1 as new_count, 1 as deleted_count
      - &workspaces
        input: ref('outstage_workspaces')
        rows: [{segment: shops, client_id: elm}, {segment: shops, client_id: oak}]
    expect:
      rows: []

  - name: max_shrink_sets_the_share_that_may_go
    model: step_shrinkage
    config: *test
    overrides:
      vars: {max_shrink: 0.25}
    given: [*counts, *workspaces]
    expect:
      rows:
        - code: object_shrinks
          facts: '{"rows":"its rows","old":4,"new":1,"most":"max_shrink (0.25)","segment":"shops"}'

  - name: rows_that_pass_to_an_unregistered_client_count_as_lost
    model: step_shrinkage
    config: *test
    given:
      - input: ref('step_slice_counts')
        format: sql
        rows: |
          select *, 0 as deleted_count from (values ('elm', 4, 1), ('ELM', 0, 3)) as given(client_id, old_count, new_count)
      - *workspaces
    expect:
      rows:
        - code: object_shrinks
          facts: '{"rows":"its rows that have a workspace","old":4,"new":1,"most":"half","segment":"shops"}'

  - name: an_object_with_fewer_rows_than_workspaces_may_empty
    model: step_shrinkage
    config: *test
    given:
      - input: ref('step_slice_counts')
        format: sql
        rows: select 'elm' as client_id, 1 as old_count, 0 as new_count, 0 as deleted_count
      - *workspaces
    expect:
      rows: []

  - name: a_registered_client_with_twenty_rows_may_not_lose_them_all
    model: step_emptied_clients
    config: *test
    given:
      - input: ref('step_slice_counts')
        format: sql
        rows: |
          select * from (values
            ('elm', 20, 0, 0), ('small', 19, 0, 0), ('left', 90, 1, 0), ('deleted', 90, 0, 71), ('stranger', 90, 0, 0)
          ) as given(client_id, old_count, new_count, deleted_count)
      - input: ref('outstage_workspaces')
        rows: [{client_id: elm}, {client_id: small}, {client_id: left}, {client_id: deleted}]
    expect:
      rows: [{code: client_emptied, client_id: elm, facts: '{"clients":1,"rows":20,"id":"elm","segment":"shops"}'}]
