models:
  - name: input_state_tables
    description: The state tables that the package defines.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: input_named_workspaces
    description: Stored workspaces, each with the schema that this target would give it.
    config: *step
  - name: input_originals
    description: The place that the stamp names, if state is still there.
    config: *step
  - name: step_active_writers
    description: The step active_writers.
    config: *step
  - name: step_lost_tables
    description: The step lost_tables.
    config: *step
  - name: step_copied_state
    description: The step copied_state.
    config: *step

unit_tests:
  - name: a_build_shows_its_jobs_but_not_the_runner
    model: step_active_writers
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_events')
        rows: [{event_id: a}, {event_id: b}]
      - input: ref('outstage_load_results')
        rows: [{run_id: build/shops}]
    expect:
      rows: [{writer: ingest}, {writer: distribute}]

  - name: a_run_id_shows_the_runner_and_an_empty_table_shows_nobody
    model: step_active_writers
    config: *test
    given:
      - {input: ref('outstage_events'), rows: []}
      - input: ref('outstage_load_results')
        rows: [{run_id: r1}]
    expect:
      rows: [{writer: distribute}, {writer: runner}]

  - name: a_job_misses_only_its_own_tables
    model: step_lost_tables
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: |
          select * from (values
            ('events', 'main', 'outstage_events', 'ingest', true),
            ('datasets', 'main', 'outstage_datasets', 'ingest', true),
            ('skipped_rows', 'main', 'outstage_skipped_rows', 'ingest', false),
            ('slices', 'main', 'outstage_slices', 'distribute', true),
            ('export_summary', 'main', 'export_summary', 'runner', true)
          ) as given(table_name, schema_name, identifier, writer, is_needed)
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('main', 'outstage_datasets', 'table'),
            ('copy', 'outstage_events', 'table')
          ) as given(schema_name, identifier, kind)
      - input: ref('step_active_writers')
        format: sql
        rows: select * from (values ('ingest')) as given(writer)
    expect:
      rows: [{code: lost_table, facts: '{"names":"outstage_events"}'}]

  - name: the_runner_misses_every_table_and_the_summary_has_its_own_code
    model: step_lost_tables
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: |
          select * from (values
            ('slices', 'MAIN', 'OUTSTAGE_SLICES', 'distribute', true),
            ('events', 'MAIN', 'OUTSTAGE_EVENTS', 'ingest', true),
            ('export_summary', 'MAIN', 'EXPORT_SUMMARY', 'runner', true)
          ) as given(table_name, schema_name, identifier, writer, is_needed)
      - input: ref('input_catalog')
        format: sql
        rows: select * from (values ('MAIN', 'OUTSTAGE_LEDGER', 'table')) as given(schema_name, identifier, kind)
      - input: ref('step_active_writers')
        format: sql
        rows: select * from (values ('runner'), ('ingest')) as given(writer)
    expect:
      rows: [{code: lost_summary, facts: '{"names":"export_summary, outstage_events, outstage_slices"}'}]

  - name: a_state_that_nobody_has_written_has_lost_nothing
    model: step_lost_tables
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: |
          select * from (values
            ('events', 'main', 'outstage_events', 'ingest', true)
          ) as given(table_name, schema_name, identifier, writer, is_needed)
      - input: ref('input_catalog')
        format: sql
        rows: select * from (values ('main', 'outstage_meta', 'table')) as given(schema_name, identifier, kind)
      - input: ref('step_active_writers')
        format: sql
        rows: select '' as writer where false
    expect:
      rows: []

  - name: views_tell_of_a_clone_before_anything_else
    model: step_copied_state
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: select * from (values ('dev', 'outstage_events')) as given(schema_name, identifier)
      - input: ref('input_catalog')
        format: sql
        rows: select * from (values ('dev', 'outstage_events', 'view')) as given(schema_name, identifier, kind)
      - input: ref('input_named_workspaces')
        format: sql
        rows: |
          select * from (values ('prod_elm', false, 'dev_elm')) as given(schema_name, is_retired, target_schema_name)
      - input: ref('input_originals')
        format: sql
        rows: select * from (values ('db.prod')) as given(place)
    expect:
      rows: [{code: cloned_as_views, facts: '{"view":"outstage_events"}'}]

  - name: a_living_original_tells_of_a_copy_before_its_workspaces_do
    model: step_copied_state
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: select * from (values ('dev', 'outstage_events')) as given(schema_name, identifier)
      - input: ref('input_catalog')
        format: sql
        rows: select * from (values ('dev', 'outstage_events', 'table')) as given(schema_name, identifier, kind)
      - input: ref('input_named_workspaces')
        format: sql
        rows: |
          select * from (values ('prod_elm', false, 'dev_elm')) as given(schema_name, is_retired, target_schema_name)
      - input: ref('input_originals')
        format: sql
        rows: select * from (values ('db.prod')) as given(place)
    expect:
      rows: [{code: copied_state, facts: '{"original":"db.prod"}'}]

  - name: misnamed_retired_workspaces_tell_of_a_copy_if_none_is_live
    model: step_copied_state
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: select * from (values ('dev', 'outstage_events')) as given(schema_name, identifier)
      - input: ref('input_catalog')
        format: sql
        rows: select * from (values ('dev', 'outstage_events', 'table')) as given(schema_name, identifier, kind)
      - input: ref('input_named_workspaces')
        format: sql
        rows: |
          select * from (values
            ('prod_elm', true, 'dev_elm'),
            ('prod_oak', true, 'dev_oak')
          ) as given(schema_name, is_retired, target_schema_name)
      - input: ref('input_originals')
        format: sql
        rows: select '' as place where false
    expect:
      format: csv
      rows: |
        code,subject
        copied_state,db.dev

  - name: other_views_and_an_old_name_beside_a_live_workspace_do_not_make_a_copy
    model: step_copied_state
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: select * from (values ('dev', 'outstage_events')) as given(schema_name, identifier)
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('dev', 'outstage_events', 'table'),
            ('dev', 'metrics', 'view'),
            ('ci', 'outstage_events', 'view')
          ) as given(schema_name, identifier, kind)
      - input: ref('input_named_workspaces')
        format: sql
        rows: |
          select * from (values
            ('dev_elm', false, 'dev_elm'),
            ('old_oak', true, 'dev_oak')
          ) as given(schema_name, is_retired, target_schema_name)
      - input: ref('input_originals')
        format: sql
        rows: select '' as place where false
    expect:
      rows: []
