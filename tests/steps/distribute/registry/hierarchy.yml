models:
  - name: step_lineage
    description: The step lineage.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_hierarchy_problems
    description: The step hierarchy_problems.
    config: *step
  - name: step_outside_parents
    description: The step outside_parents.
    config: *step
  - name: step_untargeted_readers
    description: The step untargeted_readers.
    config: *step
  - name: step_workspace_slices
    description: The step workspace_slices.
    config: *step

unit_tests:
  - name: a_parent_counts_only_within_its_segment
    model: step_lineage
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,parent_schema
          shops,top,
          shops,mid,top
          shops,leaf,mid
          banks,foreign,top
    expect:
      format: csv
      rows: |
        schema_name,ancestor_schema,distance
        mid,top,1
        leaf,mid,1
        leaf,top,2

  - name: a_cycle_and_a_chain_past_the_limit_are_refused
    model: step_hierarchy_problems
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: sql
        rows: |
          select segment, name as schema_name, name as workspace_id, parent as parent_schema
          from (values ('ring', 'a', 'b'), ('ring', 'b', 'a'), ('ring', 'below', 'a'), ('self', 'c', 'c')) as given(segment, name, parent)
          union all select 'deep', 'd' || n, 'd' || n, 'd' || (n + 1) from range(34) as levels(n)
          union all select 'fits', 'f' || n, 'f' || n, 'f' || (n + 1) from range(33) as levels(n)
          union all select 'wide', 'w' || n, 'w' || n, case when n > 0 then 'w0' end from range(16002) as children(n)
    expect:
      format: csv
      rows: |
        code,subject
        hierarchy_cycle,ring
        hierarchy_cycle,self
        hierarchy_too_deep,deep
        hierarchy_too_wide,wide

  - name: a_parent_that_the_segment_lacks_is_told_once
    model: step_outside_parents
    config: *test
    given:
      - input: ref('step_registry')
        format: sql
        rows: |
          select * from (values
          ('shops', 'a', 'gone', null), ('shops', 'b', 'gone', null), ('shops', 'c', 'a', 'a'), ('banks', 'd', 'gone', null)
          ) as given(segment, workspace_id, given_parent, parent_schema)
    expect:
      format: csv
      rows: |
        code,subject
        parent_outside_segment,shops

  - name: readers_in_a_segment_are_one_finding_and_another_segments_none
    model: step_untargeted_readers
    config: *test
    given:
      - input: ref('step_registry')
        format: sql
        rows: |
          select * from (values
          ('shops', 'a', null, null), ('shops', 'b', null, 'S'), ('shops', 'c', 'R', null), ('banks', 'd', 'R', null)
          ) as given(segment, workspace_id, reader_role, snowflake_share)
    expect:
      format: csv
      rows: |
        code,subject
        targets_required,shops

  - name: a_parents_measures_add_up_and_a_shared_object_counts_once
    model: step_workspace_slices
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,parent_schema
          shops,top,,
          shops,mid,elm,top
          shops,leaf,oak,mid
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,shape_hash,has_client_id
          shops,orders,s,true
          shops,days,s,false
      - input: ref('outstage_slices')
        format: sql
        rows: |
          select * , 0 as byte_count, null::timestamp as watermark, 'shops' as segment from (values
          ('orders', 'elm', 2, '2/10'), ('orders', 'oak', 3, '3/-4'), ('orders', 'ash', 9, '9/9'), ('days', '', 1, '1/7')
          ) as given(table_name, client_id, row_count, fingerprint)
    expect:
      format: csv
      rows: |
        schema_name,table_name,has_slices,row_count,fingerprint
        top,orders,true,5,s/5/6
        mid,orders,true,5,s/5/6
        leaf,orders,true,3,s/3/-4
        top,days,true,1,s/1/7
        mid,days,true,1,s/1/7
        leaf,days,true,1,s/1/7
