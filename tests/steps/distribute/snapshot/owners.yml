models:
  - name: step_owned_versions
    description: The step owned_versions.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_rows_of_keys
    description: The step rows_of_keys.
    config: *step
  - name: step_differing_rows
    description: The step differing_rows.
    config: *step
  - name: step_upserted_rows
    description: The step upserted_rows.
    config: *step
  - name: step_measurable_tables
    description: The step measurable_tables.
    config: *step
  - name: step_remeasured_tables
    description: The step remeasured_tables.
    config: *step

unit_tests:
  - name: a_key_has_one_owner_and_a_deletion_concerns_only_the_client_that_it_names
    model: step_owned_versions
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('oak', timestamp '2026-03-03', false, 1, 'moved'),
            ('oak', timestamp '2026-03-01', false, 2, 'late'),
            ('oak', timestamp '2026-03-03', true, 3, 'stray deletion'),
            ('oak', timestamp '2026-03-03', false, 4, 'moved'),
            ('oak', timestamp '2026-03-04', true, 4, 'then deleted'),
            ('elm', timestamp '2026-03-02', false, 5, 'former owner'),
            ('oak', timestamp '2026-03-02', false, 6, 'moved in place')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-02', false, 1, 'stored'),
            ('elm', timestamp '2026-03-02', false, 2, 'stored'),
            ('elm', timestamp '2026-03-02', false, 3, 'stored'),
            ('elm', timestamp '2026-03-02', false, 4, 'stored'),
            ('elm', timestamp '2026-03-02', false, 6, 'stored'),
            ('', timestamp '2026-03-03', true, 5, '-')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        x__client_id,x__deleted,id,note
        oak,false,1,moved
        elm,false,2,stored
        elm,false,3,stored
        oak,true,3,stray deletion
        oak,true,4,then deleted
        none,true,4,
        none,true,5,
        oak,false,6,moved in place

  - name: every_clients_rows_of_a_key_are_found_once
    model: step_rows_of_keys
    config: *test
    given:
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('oak', timestamp '2026-03-01', false, 1, 'a'),
            ('ash', timestamp '2026-03-01', false, 1, 'b')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'kept'),
            ('oak', timestamp '2026-03-01', true, 1, 'kept'),
            ('oak', timestamp '2026-03-01', false, 2, 'other key'),
            ('oak', timestamp '2026-03-01', false, null, 'faulty')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        x__client_id,note
        elm,kept
        oak,kept
        oak,faulty

  - name: rows_differ_by_client_time_or_any_letter
    model: step_differing_rows
    config: *test
    given:
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'same'),
            ('elm', timestamp '2026-03-01', false, 2, 'Case'),
            ('oak', timestamp '2026-03-01', false, 3, 'moved')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'same'),
            ('elm', timestamp '2026-03-01', false, 2, 'case'),
            ('elm', timestamp '2026-03-01', false, 3, 'moved')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        x__client_id,note
        elm,Case
        elm,case
        oak,moved
        elm,moved

  - name: a_changed_key_is_replaced_for_its_client_alone
    model: step_upserted_rows
    config: *test
    given:
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-02', false, 1, 'new')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('elm', timestamp '2026-03-01', false, 1, 'old'),
            ('oak', timestamp '2026-03-01', false, 1, 'old')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
    expect:
      format: csv
      rows: |
        x__client_id,note
        elm,new
        oak,old

  - name: only_settled_tables_of_the_stored_shape_are_measured
    model: step_measurable_tables
    config: *test
    given:
      - input: ref('outstage_workspace_tables')
        format: sql
        rows: |
          select *, 'shops' as segment, 't' as table_name, 't' as identifier, schema_name as client_id, 'table' as load_as
          from (values
            ('elm', false, 'abc/1/2'), ('oak', true, 'abc/1/2'), ('ash', false, 'old/1/2'), ('fir', false, 'abc/1/2')
          ) as given(schema_name, is_pending, fingerprint)
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('elm', 't'),
            ('oak', 't'),
            ('ash', 't')
          ) as given(schema_name, identifier)
    expect:
      format: csv
      rows: |
        schema_name
        elm

  - name: a_table_has_what_was_scanned_and_a_view_its_slice
    model: step_remeasured_tables
    config: *test
    given:
      - input: ref('step_measurable_tables')
        format: sql
        rows: |
          select * from (values
            ('one', 't', 'elm', 'table'),
            ('two', 't', 'oak', 'view'),
            ('three', 't', 'ash', 'view')
          ) as given(schema_name, table_name, client_id, load_as)
      - input: ref('outstage_slices')
        format: sql
        rows: |
          select * from (values
            ('elm', '1/5'),
            ('oak', '1/6')
          ) as given(client_id, fingerprint)
      - input: ref('input_scanned_tables')
        format: sql
        rows: |
          select * from (values
            ('one', '1/7')
          ) as given(schema_name, fingerprint)
    expect:
      format: csv
      rows: |
        schema_name,fingerprint
        one,abc/1/7
        two,abc/1/6
        three,abc/0
