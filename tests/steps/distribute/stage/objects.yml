models:
  - name: input_stage_models
    description: The dbt models that a segment lists, or that lie in its stage.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: input_read_errors
    description: The stage objects that could not be described.
    config: *step
  - name: step_stage_objects
    description: The step stage_objects, for the prefix out_ and a state table aliased out_state.
    config: *step
  - name: step_stage_objects_short_prefix
    description: The step stage_objects, for a prefix that Outstage's own tables have too.
    config: *step
  - name: input_whereabouts
    description: The stage's models that may have to be read from elsewhere.
    config: *step
  - name: step_stand_ins
    description: The step stand_ins.
    config: *step
  - name: step_stage_problems
    description: The step stage_problems, for the segment shops.
    config: *step
  - name: step_stage_warnings
    description: The step stage_warnings, for settings that name out_orders and out_calender.
    config: *step
  - name: step_object_problems
    description: The step object_problems.
    config: *step
  - name: step_object_changes
    description: The step object_changes, for the segment shops.
    config: *step

unit_tests:
  - name: the_stage_is_what_has_the_literal_prefix_in_any_case_and_what_is_listed_but_not_built
    model: step_stage_objects
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('OUT_Orders'), ('out_twin'), ('OUT_TWIN'), ('out_'), ('outXorders'), ('checkout_orders'), ('out_state'),
            ('out_orders__dbt_tmp'), ('out_orders__dbt_backup')
          ) as given(identifier)
      - input: ref('input_stage_models')
        format: sql
        rows: |
          select * from (values
            ('out_orders', true, true),
            ('out_unbuilt', true, true),
            ('out_unlisted', false, true),
            ('out_elsewhere', true, false)
          ) as given(alias, is_listed, is_in_stage)
    expect:
      format: csv
      rows: |
        object_name,table_name,identifier,is_ambiguous,is_readable
        out_orders,orders,OUT_Orders,false,true
        out_twin,twin,OUT_TWIN,true,false
        out_unbuilt,unbuilt,,false,false

  - name: snapshots_and_state_tables_are_never_in_the_stage
    model: step_stage_objects_short_prefix
    config: *test
    given:
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values ('OUTSTAGE_EVENTS'), ('OUTSTAGE_SNAPSHOT_ORDERS_V1'), ('OUTLETS')) as given(identifier)
    expect:
      format: csv
      rows: |
        object_name,table_name
        outlets,lets

  - name: an_empty_stage_is_an_error
    model: step_stage_problems
    config: *test
    given:
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select '' as object_name, '' as table_name where false
    expect:
      rows:
        - code: empty_stage
          subject: shops
          message: no table or view of db.main starts with out_. Build the stage, or correct schema or prefix.

  - name: one_object_makes_a_stage
    model: step_stage_problems
    config: *test
    given:
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select * from (values ('out_orders', 'orders')) as given(object_name, table_name)
    expect:
      rows: []

  - name: a_deferred_model_stands_in_where_ours_is_not_built_or_not_favoured
    model: step_stand_ins
    config: *test
    given:
      - input: ref('input_whereabouts')
        format: sql
        rows: |
          select * from (values
            ('out_built', 'out_built', 'ci.built', 'prod.built', false),
            ('out_stale', 'out_stale', 'ci.stale', 'prod.stale', true),
            ('out_unbuilt', 'out_unbuilt', 'ci.unbuilt', 'prod.unbuilt', false),
            ('out_renamed', 'ann_out_renamed', 'ci.ann_renamed', null, true),
            ('out_nowhere', 'ann_out_nowhere', 'ci.ann_nowhere', null, false)
          ) as given(identifier, own_identifier, own_relation, deferred_relation, favors_deferred)
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values ('out_built'), ('out_stale'), ('ann_out_renamed')) as given(identifier)
    expect:
      format: csv
      rows: |
        identifier,relation
        out_built,ci.built
        out_stale,prod.stale
        out_unbuilt,prod.unbuilt
        out_renamed,ci.ann_renamed

  - name: settings_that_disagree_with_the_stage_warn_and_get_the_nearest_name
    model: step_stage_warnings
    config: *test
    given:
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select * from (values ('out_accounts'), ('out_calendar'), ('out_orders')) as given(object_name)
      - input: ref('input_stage_models')
        format: sql
        rows: |
          select * from (values
            ('out_orders', 'out_orders_v1', true, true),
            ('out_orders', 'out_orders_v2', false, true),
            ('out_calendar', 'out_calendar', false, true),
            ('customers', 'customers', true, false)
          ) as given(model_name, alias, is_listed, is_in_stage)
    expect:
      rows:
        - code: other_version
          subject: shops
          message: >-
            out_orders has several versions, so out_orders_v2 is published too, as orders_v2, and dbt may build it
            after that. To publish only the latest, under the model's own name, remove strict: false.
        - code: unlisted_model
          subject: shops
          message: dbt may build out_calendar after it is distributed. Add it to outstage_segments.shops.models.
        - code: model_outside_stage
          subject: shops
          message: >-
            The model customers is not distributed: it is no table or view of main whose name starts with out_.
        - code: unknown_object
          subject: shops
          message: shared, grain or global_keys names out_calender, which is not in the stage. Did you mean out_calendar?

  - name: an_empty_stage_has_no_name_to_suggest
    model: step_stage_warnings
    config: *test
    given:
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select '' as object_name where false
      - input: ref('input_stage_models')
        format: sql
        rows: |
          select '' as model_name, '' as alias, true as is_listed, true as is_in_stage where false
    expect:
      rows:
        - code: unknown_object
          subject: shops
          message: shared, grain or global_keys names out_calender, which is not in the stage.
        - code: unknown_object
          subject: shops
          message: shared, grain or global_keys names out_orders, which is not in the stage.

  - name: an_object_that_is_unbuilt_ambiguous_or_broken_cannot_be_read
    model: step_object_problems
    config: *test
    given:
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select * from (values
            ('out_sound', 'out_sound', false),
            ('out_unbuilt', null, false),
            ('out_twin', 'OUT_TWIN', true),
            ('out_broken', 'out_broken', false)
          ) as given(object_name, identifier, is_ambiguous)
      - input: ref('input_read_errors')
        format: sql
        rows: |
          select * from (values ('out_broken', 'No such table.')) as given(object_name, read_error)
    expect:
      format: csv
      rows: |
        code,subject
        model_not_built,out_unbuilt
        ambiguous_object,out_twin
        unreadable_object,out_broken

  - name: objects_come_and_leave_and_a_client_column_is_never_forgotten
    model: step_object_changes
    config: *test
    given:
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select table_name, 'out_' || table_name as object_name
          from (values
            ('steady'), ('fresh'), ('unread'), ('gains'), ('loses'), ('returns'), ('renamed')
          ) as given(table_name)
      - input: ref('step_stage_layouts')
        format: sql
        rows: |
          select * from (values
            ('steady', true),
            ('fresh', true),
            ('gains', true),
            ('loses', false),
            ('returns', false),
            ('renamed', false)
          ) as given(table_name, has_client_id)
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,object_name,is_retired,once_had_client_id
          shops,steady,out_steady,false,true
          shops,gains,out_gains,false,false
          shops,loses,out_loses,false,true
          shops,returns,out_returns,true,true
          shops,renamed,pub_renamed,false,false
          shops,leaves,out_leaves,false,true
          shops,long_gone,out_long_gone,true,true
          banks,fresh,out_fresh,false,true
          banks,foreign,out_foreign,false,true
    expect:
      format: csv
      rows: |
        segment,table_name,object_name,is_retired,once_had_client_id,is_new
        shops,fresh,out_fresh,false,true,true
        shops,unread,out_unread,false,false,true
        shops,gains,out_gains,false,true,false
        shops,returns,out_returns,false,true,false
        shops,renamed,out_renamed,false,false,false
        shops,leaves,out_leaves,true,true,false

  - name: no_object_takes_the_name_of_a_workspaces_summary
    model: step_stage_problems
    config: *test
    given:
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select *, 'out_' || table_name as object_name
          from (values ('export_summary'), ('manifest.json')) as given(table_name)
    expect:
      rows:
        - code: reserved_table_name
          message: out_export_summary would take the name of each workspace's own export_summary. Rename it.
