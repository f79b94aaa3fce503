models:
  - name: input_sightings
    description: The manifest that each location was seen to hold.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: input_file_outcomes
    description: What the runner wrote to each location, or why it could not.
    config: *step
  - name: step_sighted_locations
    description: The step sighted_locations.
    config: *step
  - name: step_litter
    description: The step litter.
    config: *step
  - name: step_manifest_results
    description: The step manifest_results.
    config: *step
  - name: step_file_table_results
    description: The step file_table_results.
    config: *step
  - name: step_overshared_locations
    description: The step overshared_locations.
    config: *step

unit_tests:
  - name: the_manifest_that_is_found_says_how_far_the_last_run_came
    model: step_sighted_locations
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_sightings')
        format: sql
        rows: |
          select * from (values
            ('/arrived', 'c'), ('/lapsed', 'm'), ('/deleted', null), ('/rolled_back', 'p'),
            ('/moved', 'far'), ('/new', null)
          ) as given(location, sha256)
      - input: ref('step_wanted_locations')
        format: sql
        rows: |
          select '/moved' as location, 'shops' as segment, 'elm' as schema_name, 'c1' as client_id
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,schema_name,client_id,manifest_sha256,previous_sha256,claimed_sha256
          /arrived,,,,m,p,c
          /lapsed,,,,m,p,c
          /deleted,,,,m,p,
          /rolled_back,,,,m,p,
          /former,shops,elm,c1,far,,
    expect:
      format: csv
      rows: |
        location,manifest_sha256,previous_sha256,original,problem
        /arrived,c,m,,
        /lapsed,m,p,,
        /deleted,,m,,
        /rolled_back,,p,,
        /moved,,far,/former,
        /new,,,,

  - name: a_manifest_of_another_owner_is_foreign
    model: step_sighted_locations
    config: *test
    given:
      - input: ref('input_sightings')
        format: sql
        rows: |
          select '/link' as location, 'm' as sha256
      - input: ref('step_wanted_locations')
        format: sql
        rows: |
          select '/link' as location, 'shops' as segment, 'oak' as schema_name, 'c2' as client_id
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,schema_name,client_id,manifest_sha256
          /elm,shops,elm,c1,m
    expect:
      rows:
        - problem: >-
            /link holds a manifest.json that this state did not write, so it was left as it is. Choose another location
            or, if nothing else uses this one, empty it.

  - name: a_file_is_litter_when_no_manifest_in_use_lists_it
    model: step_litter
    config: *test
    given:
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,manifest_sha256,path
          /elm,m,current
          /elm,,current
          /elm,older,current
          /elm,p,previous
          /elm,older,old
          /elm,,unlisted
          /oak,c,claimed
          /oak,m,lapsed
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,manifest_sha256,previous_sha256,claimed_sha256
          /elm,m,p,
          /oak,,,c
    expect:
      format: csv
      rows: |
        location,path
        /elm,old
        /elm,unlisted
        /oak,lapsed

  - name: each_manifest_is_a_part_and_one_that_does_not_exist_is_no_success
    model: step_manifest_results
    config: *test
    given:
      - input: ref('step_wanted_locations')
        format: sql
        rows: |
          select *, 'shops' as segment, workspace_id as schema_name, '/' || workspace_id as location from (values
            ('elm', null), ('steady', null), ('down', null), ('nested', 'Nested.'), ('bare', null)
          ) as given(workspace_id, problem)
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,manifest_sha256,has_unreported_change
          /elm,m,true
          /steady,m,false
          /down,m,false
          /bare,,false
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,manifest_sha256,row_count
          /elm,m,1
          /elm,m,2
          /elm,p,4
      - input: ref('input_file_outcomes')
        format: sql
        rows: |
          select * from (values ('/elm', 700, null), ('/down', 0, 'Down.')) as given(location, byte_count, failure)
    expect:
      format: csv
      rows: |
        workspace_id,status,updated,row_count,byte_count,message
        elm,Success,true,3,700,
        steady,Success,false,0,0,
        down,Fail,false,,0,Down.
        nested,Fail,false,,0,Nested.
        bare,Fail,false,,0,"No files were written, since none of the tables could be loaded."

  - name: without_a_schema_a_table_fares_as_its_file
    model: step_file_table_results
    config: *test
    given:
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          run_id,schema_name,table_name,message
          r1,elm,orders,
          r1,elm,broken,Broken.
          r1,elm,manifest.json,
          r1,oak,orders,
      - input: ref('step_manifest_results')
        format: sql
        rows: |
          select *, 'r1' as run_id, 'manifest.json' as table_name, 'm' as manifest_sha256
          from (values ('elm', '/elm', null), ('oak', '/oak', 'Down.')) as given(schema_name, location, message)
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,manifest_sha256,table_name,row_count,has_unreported_change
          /elm,m,orders,3,true
          /elm,m,broken,1,false
    expect:
      format: csv
      rows: |
        schema_name,table_name,status,message,updated,row_count
        elm,orders,Success,,true,3
        elm,broken,Fail,Broken.,false,1
        oak,orders,Fail,Down.,false,

  - name: a_previous_manifest_goes_early_if_it_shared_what_is_now_split
    model: step_overshared_locations
    config: *test
    given:
      - input: ref('outstage_locations')
        format: csv
        rows: |
          location,segment,manifest_sha256,previous_sha256
          /elm,shops,m,p
          /oak,shops,m,p
      - input: ref('outstage_files')
        format: csv
        rows: |
          location,manifest_sha256,table_name,is_shared
          /elm,p,orders,true
          /oak,p,orders,false
          /oak,p,days,true
          /oak,m,orders,true
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,has_client_id
          shops,orders,true
          shops,days,false
    expect:
      rows: [{location: /elm}]
