models:
  - name: step_stage_clients
    description: The step stage_clients.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_model_clashes
    description: The step model_clashes.
    config: *step
  - name: step_mistaken_numbers
    description: The step mistaken_numbers.
    config: *step

unit_tests:
  - name: a_stage_reaches_the_clients_of_every_segment_that_reads_it
    model: step_stage_clients
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_registry')
        format: sql
        rows: |
          select * from (values
            ('shops', 'elm', 'elm'),
            ('shops', 'elm_copy', 'elm'),
            ('shops', 'one', null),
            ('shops', 'two', null),
            ('banks', 'oak', 'oak'),
            ('farms', 'ash', 'ash'),
            ('mills', 'fir', 'fir')
          ) as given(segment, workspace_id, client_id)
      - input: ref('input_stages')
        format: sql
        rows: |
          select * from (values
            ('shops', 'db', 'main', 'out_'),
            ('banks', 'db', 'main', 'out_b'),
            ('farms', 'db', 'main', 'farm_'),
            ('mills', 'db', 'other', 'out_')
          ) as given(segment, database_name, schema_name, prefix)
    expect:
      rows: [{client_id: elm}, {client_id: oak}, {client_id: null}, {client_id: null}]

  - name: a_model_may_be_a_workspace_table_or_only_its_neighbour
    model: step_model_clashes
    config: *test
    given:
      - input: ref('step_registry')
        format: sql
        rows: |
          select 'shops' as segment, id as workspace_id, id as schema_name from (values ('marts'), ('finance'), ('elm')) as given(id)
      - input: ref('step_stage_objects')
        format: sql
        rows: |
          select * from (values
            ('out_orders', 'orders', 'out_orders', false, true)
          ) as given(object_name, table_name, identifier, is_ambiguous, is_readable)
    expect:
      format: csv
      rows: |
        code
        model_is_workspace_table
        model_in_workspace

  - name: only_another_spelling_of_a_numeric_id_is_refused
    model: step_mistaken_numbers
    config: *test
    given:
      - input: ref('input_snapshot')
        format: sql
        rows: |
          select * from (values
            ('7'),
            ('007'),
            ('1e3'),
            ('08'),
            ('elm'),
            ('9')
          ) as given(x__client_id)
      - input: ref('step_registry')
        format: sql
        rows: |
          select * from (values
            ('shops', '7', true),
            ('shops', '1000', true),
            ('shops', '8', false),
            ('shops', '9', true)
          ) as given(segment, client_id, is_numeric)
    expect:
      format: csv
      rows: |
        code
        numeric_client_id
        numeric_client_id
