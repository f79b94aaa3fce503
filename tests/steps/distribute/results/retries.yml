models:
  - name: step_unretried_tables
    description: The step unretried_tables.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"

unit_tests:
  - name: a_whole_failure_stays_with_the_workspaces_that_were_left_out
    model: step_unretried_tables
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('export_summary')
        format: sql
        rows: |
          select * from (values
            ('shops', '1', 'Success', null, 1),
            ('shops', '2', 'Fail', 'the build failed', 1)
          ) as given(export_id, run_id, status, message, total_count)
      - input: ref('outstage_load_results')
        format: sql
        rows: |
          select '1' as run_id
      - input: ref('outstage_workspaces')
        format: sql
        rows: |
          select 'shops' as segment, id as workspace_id, id as schema_name, id = 'gone' as is_retired
          from (values ('one'), ('two'), ('gone')) as given(id)
      - input: ref('outstage_objects')
        format: sql
        rows: |
          select 'shops' as segment, 't' as table_name, false as is_retired
      - input: ref('outstage_workspace_tables')
        format: sql
        rows: |
          select 'two' as schema_name, 't' as table_name, 4 as row_count
      - input: ref('step_wanted_tables')
        format: sql
        rows: |
          select 'one' as schema_name
    expect:
      format: csv
      rows: |
        workspace_id,status,message,row_count
        two,Fail,the build failed,4
