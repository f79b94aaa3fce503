models:
  - name: step_missed_history
    description: The step missed_history, for an object with a key.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_sources_of_history
    description: The step sources_of_history.
    config: *step

unit_tests:
  - name: an_arriving_client_brings_the_keys_that_are_missing_or_older_here
    model: step_missed_history
    config:
      enabled: *in_this_repository
    given:
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select *, timestamp '2026-01-02' as x__timestamp, false as x__deleted, null::varchar as note
          from (values ('elm', 1), ('elm', 2), ('elm', 3), ('oak', 4)) as given(x__client_id, id)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select *, 'elm' as x__client_id, false as x__deleted, 'hidden there' as note
          from (values (1, timestamp '2026-01-02'), (2, timestamp '2026-01-01')) as given(id, x__timestamp)
    expect:
      format: csv
      rows: |
        x__client_id,id
        elm,2
        elm,3

  - name: history_comes_from_the_same_stage_or_a_removed_segment_that_a_workspace_has_left
    model: step_sources_of_history
    config:
      enabled: *in_this_repository
    given:
      - input: ref('step_stored_objects')
        format: sql
        rows: |
          select *, true as has_snapshot, 'upsert' as load_mode
          from (values ('left'), ('sibling'), ('other_stage'), ('removed'), ('stranger')) as segments(segment),
            (values (true), (false)) as kinds(has_client_id)
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          former_segment
          left
          other_stage
          removed
    expect:
      format: csv
      rows: |
        segment,has_client_id,is_same_stage
        left,true,true
        left,false,true
        sibling,true,true
        removed,true,false
        removed,false,false
