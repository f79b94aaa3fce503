models:
  - name: input_places
    description: Each workspace's location as the runner has resolved it.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_wanted_locations
    description: The step wanted_locations, for the segment shops.
    config: *step
  - name: step_location_changes
    description: The step location_changes.
    config: *step
  - name: step_held_locations
    description: The step held_locations.
    config: *step
  - name: step_retired_locations
    description: The step retired_locations.
    config: *step
  - name: step_location_freshness
    description: The step location_freshness.
    config: *step
  - name: step_leftover_warnings
    description: The step leftover_warnings.
    config: *step

unit_tests:
  - name: no_two_owners_have_equal_or_nested_locations
    model: step_wanted_locations
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_places')
        format: sql
        rows: |
          select *, 'csv' as file_format, cast(null as varchar) as problem from (values
            ('shops', 'elm', '/x/elm'),
            ('shops', 'elm2', '/x/elm2'),  -- only begins alike
            ('shops', 'twin', '/x/Twin'),
            ('banks', 'other_twin', '/x/twin'),
            ('shops', 'parent', 's3://b'),
            ('shops', 'child', 's3://b/deep/child'),
            ('shops', 'moved', '/old/moved/v2'),  -- within its own former one
            ('shops', 'heir', '/old/gone/heir'),
            ('shops', 'reuser', '/old/free'),
            ('shops', 'taker', '/theirs')
          ) as given(segment, workspace_id, location)
      - input: ref('step_registry')
        format: sql
        rows: |
          select case when id = 'other_twin' then 'banks' else 'shops' end as segment,
            id as workspace_id, id as schema_name, id as client_id
          from unnest([
            'elm', 'elm2', 'twin', 'other_twin', 'parent', 'child', 'moved', 'heir', 'reuser', 'taker'
          ]) as given(id)
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,workspace_id,schema_name,client_id,is_retired,manifest_sha256
          /old/moved,shops,moved,moved,moved,false,m
          /old/gone,shops,gone,gone,gone,true,m
          /old/free,shops,left,left,left,true,m
          /x,shops,never_written,never_written,never_written,true,
          /theirs,unread,them,them,them,false,m
    expect:
      rows:
        - {workspace_id: elm, is_anothers: false, problem: null}
        - {workspace_id: elm2, is_anothers: false, problem: null}
        - {workspace_id: moved, is_anothers: false, problem: null}
        - {workspace_id: reuser, is_anothers: false, problem: null}
        - workspace_id: twin
          is_anothers: false
          problem: >-
            The location /x/Twin is, holds or lies within /x/Twin, which is that of the workspace other_twin. Give each
            a folder of its own.
        - workspace_id: parent
          is_anothers: false
          problem: >-
            The location s3://b is, holds or lies within s3://b/deep/child, which is that of the workspace child. Give
            each a folder of its own.
        - workspace_id: child
          is_anothers: false
          problem: >-
            The location s3://b/deep/child is, holds or lies within s3://b, which is that of the workspace parent. Give
            each a folder of its own.
        - workspace_id: heir
          is_anothers: false
          problem: >-
            The location /old/gone/heir is, holds or lies within /old/gone, which is a former location of the workspace
            gone. Choose another, or delete the former one: outstage prune
        - workspace_id: taker
          is_anothers: true
          problem: >-
            The location /theirs is, holds or lies within /theirs, which is that of the workspace them. Give each a
            folder of its own.

  - name: locations_join_return_or_retire_and_steady_ones_are_not_written
    model: step_location_changes
    config: *test
    given:
      - input: ref('step_wanted_locations')
        format: sql
        rows: |
          select *, 'shops' as segment, schema_name as workspace_id, 'c' as client_id, false as is_anothers
          from (values
            ('/steady', 'elm', null),
            ('/new', 'moving', null),
            ('/back', 'oak', null),
            ('/clashing', 'ash', 'Nested.'),
            (null, 'mistyped', 'No URL.')
          ) as given(location, schema_name, problem)
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,schema_name,client_id,target_name,is_retired,manifest_sha256
          /steady,shops,elm,c,prod,false,m
          /succeeded,shops,elm,c,prod,false,m
          /not_yet_succeeded,shops,moving,c,prod,false,m
          /only_copy,shops,mistyped,c,prod,false,m
          /back,shops,oak,c,prod,true,m
          /left,shops,gone,c,prod,false,m
          /theirs,banks,fir,c,prod,false,m
    expect:
      format: csv
      rows: |
        location,is_retired,is_new
        /new,false,true
        /back,false,false
        /succeeded,true,false
        /left,true,false

  - name: a_location_is_its_owners_until_the_segment_workspace_or_client_changes
    model: step_held_locations
    config: *test
    given:
      - input: ref('step_wanted_locations')
        format: sql
        rows: |
          select *, schema_name as workspace_id, schema_name = 'intruder' as is_anothers from (values
            ('/kept', 'shops', 'intruder', 'c8'),
            ('/steady', 'shops', 'a_rival', 'c9'),
            ('/steady', 'shops', 'elm', 'c1'),
            ('/client', 'shops', 'oak', 'C2'),
            ('/segment', 'shops', 'ash', null),
            ('/unrecorded', 'shops', 'fir', 'c4')
          ) as given(location, segment, schema_name, client_id)
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,schema_name,client_id
          /kept,banks,yew,c7
          /steady,shops,elm,c1
          /client,shops,oak,c2
          /segment,banks,ash,
    expect:
      format: csv
      rows: |
        location,workspace_id,is_own
        /steady,elm,true
        /client,oak,false
        /segment,ash,false

  - name: only_this_targets_unused_locations_with_files_are_retired
    model: step_retired_locations
    config: *test
    given:
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,target_name,is_retired,manifest_sha256,claimed_by
          /live,shops,prod,false,m,
          /former,shops,prod,true,m,
          /cut_short,shops,prod,true,,r1
          /empty,shops,prod,true,,
          /no_longer_writing,banks,prod,false,m,
          /of_another_target,banks,staging,true,m,
    expect:
      format: csv
      rows: |
        location
        /former
        /cut_short
        /no_longer_writing

  - name: a_location_counts_its_current_files_and_a_database_file_once
    model: step_location_freshness
    config: *test
    given:
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,schema_name,is_retired,manifest_sha256
          /elm,shops,elm,false,new
          /oak,shops,oak,false,
          /old,shops,elm,true,m
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,manifest_sha256,path,row_count,byte_count
          /elm,new,b.duckdb,1,100
          /elm,new,b.duckdb,2,100
          /elm,old,a.duckdb,4,400
    expect:
      format: csv
      rows: |
        location,table_count,row_count,byte_count
        /elm,2,3,100
        /oak,0,0,0

  - name: tables_and_files_that_the_settings_left_behind_draw_a_warning
    model: step_leftover_warnings
    config: *test
    given:
      - input: ref('step_held_tables')
        format: sql
        rows: |
          select *, 'shops' as segment from (values
            ('elm', true, 'table'), ('live', false, 'table'), ('dropped', true, null)
          ) as given(workspace_id, is_switched_off, existing_kind)
      - input: ref('step_retired_locations')
        format: sql
        rows: |
          select * from (values ('/a', 'shops'), ('/b', 'banks'), ('/c', 'removed')) as given(location, segment)
    expect:
      rows:
        - code: retired_tables
          message: >-
            Tables that load_as or workspace_summary no longer asks for get no new data, in elm. To drop them: outstage
            prune
        - code: retired_locations
          message: 'Former locations still hold files: /a, /c. To delete them: outstage prune'
