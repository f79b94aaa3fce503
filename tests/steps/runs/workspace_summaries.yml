models:
  - name: step_workspace_summaries
    description: The step workspace_summaries, for a run that has parts.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"

unit_tests:
  - name: a_workspace_counts_its_own_parts_and_gets_none_of_the_runs_words
    model: step_workspace_summaries
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          run_id,schema_name,status,message
          r1,elm,Success,
          r1,elm,Success,
          r0,elm,Fail,Old.
          r1,oak,Fail,elm has a null key.
          r1,retired,Fail,Gone.
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,is_retired
          shops,elm,c1,false
          shops,oak,,false
          shops,retired,c3,true
    expect:
      format: csv
      rows: |
        owner,status,total_count,fail_count,message
        elm/c1,Success,2,0,
        oak/,Fail,1,1,"The export failed, so this data may be out of date. The next run tries again."
