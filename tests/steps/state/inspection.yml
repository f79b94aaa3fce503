models:
  - name: input_state_tables
    description: The tables that the state should have.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: input_named_workspaces
    description: The stored workspaces, each with the schema that this target would give it.
    config: *step
  - name: input_originals
    description: The other place that the state's stamp names, if state is still there.
    config: *step
  - name: step_active_writers
    description: The step active_writers, for a state that has lost its ledger.
    config: *step
  - name: step_lost_tables
    description: The step lost_tables, for the state in db.main.
    config: *step
  - name: step_copied_state
    description: The step copied_state, for the state in db.dev.
    config: *step

unit_tests:
  - name: a_build_shows_its_jobs_but_not_the_runner
    model: step_active_writers
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_events')
        format: csv
        rows: |
          event_id
          a
          b
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          run_id
          build/shops
    expect:
      format: csv
      rows: |
        writer
        ingest
        distribute

  - name: a_run_id_shows_the_runner_and_an_empty_table_shows_nobody
    model: step_active_writers
    config: *test
    given:
      - {input: ref('outstage_events'), rows: []}
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          run_id
          r1
    expect:
      format: csv
      rows: |
        writer
        distribute
        runner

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
        rows: |
          select * from (values ('ingest')) as given(writer)
    expect:
      rows:
        - code: lost_table
          subject: db.main
          message: >-
            The state in db.main has lost outstage_events, so nothing was loaded. Restore what is missing from a backup,
            or rebuild what the other tables can tell: dbt run-operation outstage.rebuild_state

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
        rows: |
          select * from (values ('MAIN', 'OUTSTAGE_LEDGER', 'table')) as given(schema_name, identifier, kind)
      - input: ref('step_active_writers')
        format: sql
        rows: |
          select * from (values ('runner'), ('ingest')) as given(writer)
    expect:
      rows:
        - code: lost_summary
          subject: db.main
          message: >-
            The state in db.main has lost export_summary, outstage_events, outstage_slices, so nothing was loaded.
            Restore what is missing from a backup, or rebuild what the other tables can tell: dbt run-operation
            outstage.rebuild_state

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
        rows: |
          select * from (values ('main', 'outstage_meta', 'table')) as given(schema_name, identifier, kind)
      - input: ref('step_active_writers')
        format: sql
        rows: |
          select '' as writer where false
    expect:
      rows: []

  - name: views_tell_of_a_clone_before_any_other_sign
    model: step_copied_state
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: |
          select * from (values ('dev', 'outstage_events')) as given(schema_name, identifier)
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values ('dev', 'outstage_events', 'view')) as given(schema_name, identifier, kind)
      - input: ref('input_named_workspaces')
        format: sql
        rows: |
          select * from (values ('prod_elm', false, 'dev_elm')) as given(schema_name, is_retired, target_schema_name)
      - input: ref('input_originals')
        format: sql
        rows: |
          select * from (values ('db.prod')) as given(place)
    expect:
      rows:
        - code: cloned_as_views
          subject: db.dev
          message: >-
            The state in db.dev is a clone or copy: outstage_events is a view, as dbt clone makes it. Nothing was
            changed. To give it workspaces of its own: dbt run-operation outstage.detach_state

  - name: a_living_original_tells_of_a_copy_before_its_workspaces_do
    model: step_copied_state
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: |
          select * from (values ('dev', 'outstage_events')) as given(schema_name, identifier)
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values ('dev', 'outstage_events', 'table')) as given(schema_name, identifier, kind)
      - input: ref('input_named_workspaces')
        format: sql
        rows: |
          select * from (values ('prod_elm', false, 'dev_elm')) as given(schema_name, is_retired, target_schema_name)
      - input: ref('input_originals')
        format: sql
        rows: |
          select * from (values ('db.prod')) as given(place)
    expect:
      rows:
        - code: copied_state
          subject: db.dev
          message: >-
            The state in db.dev is a clone or copy: the original is in db.prod. Nothing was changed. To give it
            workspaces of its own: dbt run-operation outstage.detach_state . If it is the original, moved or renamed on
            purpose: dbt run-operation outstage.adopt_state

  - name: misnamed_retired_workspaces_tell_of_a_copy_if_none_is_live
    model: step_copied_state
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: |
          select * from (values ('dev', 'outstage_events')) as given(schema_name, identifier)
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values ('dev', 'outstage_events', 'table')) as given(schema_name, identifier, kind)
      - input: ref('input_named_workspaces')
        format: sql
        rows: |
          select * from (values
            ('prod_elm', true, 'dev_elm'),
            ('prod_oak', true, 'dev_oak')
          ) as given(schema_name, is_retired, target_schema_name)
      - input: ref('input_originals')
        format: sql
        rows: |
          select '' as place where false
    expect:
      format: csv
      rows: |
        code,subject
        copied_state,db.dev

  - name: other_views_and_an_old_name_beside_a_live_workspace_are_no_sign_of_a_copy
    model: step_copied_state
    config: *test
    given:
      - input: ref('input_state_tables')
        format: sql
        rows: |
          select * from (values ('dev', 'outstage_events')) as given(schema_name, identifier)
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
        rows: |
          select '' as place where false
    expect:
      rows: []
