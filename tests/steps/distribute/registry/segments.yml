models:
  - name: input_stages
    description: Where each segment's stage lies.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: input_schemas
    description: A list of schemas.
    config: *step
  - name: step_overlap_problems
    description: The step overlap_problems, for the segment shops.
    config: *step
  - name: step_workspace_changes
    description: The step workspace_changes, for shops beside the sound segment banks and the unsound segment broken.
    config: *step
  - name: step_workspace_changes_no_segments
    description: The step workspace_changes, when the last segment has left the settings.
    config: *step

unit_tests:
  - name: a_workspace_may_take_no_reserved_schema_and_none_of_another_segment
    model: step_overlap_problems
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_registry')
        format: sql
        rows: |
          select * from (values
            ('shops', 'stage', 'c1', 'main'),
            ('shops', 'elm', 'c2', 'ws_elm'),
            ('shops', 'oak', 'c3', 'ws_oak'),
            ('shops', 'ash', 'c4', 'ws_ash'),
            ('shops', 'yew', 'c5', 'ws_yew'),
            ('banks', 'ELM', 'b1', 'other_elm'),
            ('banks', 'acorn', 'b2', 'ws_oak'),
            ('banks', 'theirs', 'b3', 'information_schema')  -- a problem of banks
          ) as given(segment, workspace_id, client_id, schema_name)
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,workspace_id,client_id,schema_name,is_retired
          unreadable,ash,u1,ws_ash,false
          unreadable,yew,u2,ws_yew,true
          removed,yew,r1,ws_yew,false
          banks,yew,b4,ws_yew,false
      - input: ref('input_stages')
        format: sql
        rows: |
          select * from (values
            ('shops', 'db', 'main', 'out_'),
            ('banks', 'db', 'main', 'out_'),
            ('unreadable', 'db', 'main', 'out_')
          ) as given(segment, database_name, schema_name, prefix)
      - input: ref('input_schemas')
        format: sql
        rows: |
          select * from (values ('main'), ('information_schema')) as given(schema_name)
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select * from (values ('out_orders')) as given(object_name)
    expect:
      rows:
        - code: reserved_schema
          subject: shops
          message: >-
            the schema of stage would be main, which holds a stage or Outstage's state. Change the workspace_id or
            generate_schema_name.
            If this target need not publish, give the segment targets: [prod].
        - code: workspace_in_two_segments
          subject: shops
          message: the workspace ELM, or its schema, is also in the segment banks. Keep it in one.
        - code: workspace_in_two_segments
          subject: shops
          message: the workspace acorn, or its schema, is also in the segment banks. Keep it in one.
        - code: workspace_in_two_segments
          subject: shops
          message: the workspace ash, or its schema, is also in the segment unreadable. Keep it in one.

  - name: segments_may_share_an_object_or_a_client_id_but_not_both
    model: step_overlap_problems
    config: *test
    given:
      - input: ref('step_registry')
        format: sql
        rows: |
          select segment, segment || place as workspace_id, letter || place as client_id,
            segment || place as schema_name
          from range(1, 8) as places(place), (values
            ('shops', 'c'), ('banks', 'c'), ('other_case', 'C'), ('other_prefix', 'c'), ('other_schema', 'c')
          ) as given(segment, letter)
      - {input: ref('outstage_workspaces'), rows: []}
      - input: ref('input_stages')
        format: sql
        rows: |
          select * from (values
            ('shops', 'db', 'main', 'out_'),
            ('banks', 'db', 'main', 'out_o'),
            ('other_case', 'db', 'main', 'out_'),
            ('other_prefix', 'db', 'main', 'pub_'),
            ('other_schema', 'db', 'marts', 'out_')
          ) as given(segment, database_name, schema_name, prefix)
      - input: ref('input_schemas')
        format: sql
        rows: |
          select * from (values ('main')) as given(schema_name)
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select * from (values ('out_items'), ('out_orders')) as given(object_name)
    expect:
      rows:
        - code: client_in_two_segments
          subject: shops
          message: >-
            the segment banks also reads out_orders and has the client ID c1, c2, c3, c4, c5 and 2 more. Segments that
            share an object need different client IDs.

  - name: workspaces_join_change_move_or_retire_and_steady_ones_are_not_written
    model: step_workspace_changes
    config: *test
    given:
      - input: ref('step_registry')
        format: sql
        rows: |
          select *, null as snowflake_share, null as display_name,
            case when workspace_id in ('comes', 'goes') then 'steady' end as parent_schema
          from (values
            ('shops', 'steady', null, 'steady', null),
            ('shops', 'joins', 'c', 'joins', null),
            ('banks', 'joins', 'c', 'joins', null),
            ('shops', 'returns', 'c', 'returns', null),
            ('shops', 'new_client', 'Elm', 'new_client', null),
            ('shops', 'new_role', 'c', 'new_role', 'reader'),
            ('shops', 'comes', 'c', 'comes', null),
            ('banks', 'goes', 'c', 'goes', null),
            ('banks', 'adopted', 'c', 'adopted', null),
            ('banks', 'not_ours', 'c', 'not_ours', null),
            ('broken', 'stranded', 'c', 'stranded', null)
          ) as given(segment, workspace_id, client_id, schema_name, reader_role)
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,workspace_id,client_id,schema_name,reader_role,is_retired,created_schema
          shops,steady,,steady,,false,true
          shops,returns,c,returns,,true,true
          shops,new_client,elm,new_client,,false,true
          shops,new_role,c,new_role,,false,true
          banks,comes,c,comes,,false,true
          shops,goes,c,goes,,false,true
          removed,adopted,c,adopted,,false,true
          shops,stranded,c,stranded,,false,true
          shops,leaves,c,leaves,reader,false,true
          shops,long_gone,c,long_gone,,true,true
          removed,abandoned,c,abandoned,,false,true
          banks,left_banks,c,left_banks,,false,true
    expect:
      format: csv
      rows: |
        schema_name,segment,client_id,reader_role,is_retired,is_new,parent_schema,awaits_history
        joins,shops,c,,false,true,,true
        returns,shops,c,,false,false,,true
        new_client,shops,Elm,,false,false,,true
        new_role,shops,c,reader,false,false,,false
        comes,shops,c,,false,false,steady,true
        goes,banks,c,,false,false,,true
        adopted,banks,c,,false,false,,true
        stranded,shops,c,,true,false,,false
        leaves,shops,c,reader,true,false,,false
        abandoned,removed,c,,true,false,,false

  - name: with_no_segment_left_every_live_workspace_retires
    model: step_workspace_changes_no_segments
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,is_retired
          shops,ws_elm,false
          shops,ws_oak,true
    expect:
      format: csv
      rows: |
        schema_name,is_retired,is_new
        ws_elm,true,false
