models:
  - name: step_handovers
    description: The step handovers.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"

unit_tests:
  - name: a_place_holds_any_client_but_its_last_and_a_new_client_its_parents_too
    model: step_handovers
    config:
      enabled: *in_this_repository
    given:
      - input: ref('step_wanted_tables')
        format: sql
        rows: select unnest(['one', 'two', 'back', 'top']) as schema_name
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,workspace_id,schema_name,client_id,reader_role,is_retired
          shops,one,one,oak,,false
          shops,two,two,ash,R,false
          shops,back,back,elm,R,false
          shops,gone,gone,fir,R,true
      - input: ref('outstage_holds')
        format: csv
        rows: |
          code,subject,cause
          handover,schema one,elm
          handover,schema back,elm
          handover,role R,elm
    expect:
      rows:
        - {subject: one, facts: '{"place":"schema one","old":"elm","new":"oak","schema":"one"}'}
        - {subject: one, facts: '{"place":"schema one","old":"elm","new":"oak","schema":"top"}'}
        - {subject: two, facts: '{"place":"role R","old":"elm","new":"ash","schema":"two"}'}
