models:
  - name: input_catalog
    description: The tables and views that exist.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: input_failures
    description: What has failed so far in a run.
    config: *step
  - name: step_unfailed_rows
    description: The step unfailed_rows.
    config: *step

unit_tests:
  - name: a_failure_takes_out_its_table_its_workspace_or_its_object
    model: step_unfailed_rows
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          schema_name,table_name
          ws_elm,orders
          ws_elm,items
          ws_oak,orders
          ws_oak,items
          ws_ash,orders
          ws_ash,visits
          ws_oak,
      - input: ref('input_failures')
        format: sql
        rows: |
          select * from (values
            ('ws_elm', 'orders'),
            ('ws_oak', null),
            (null, 'visits'),
            ('ws_oak', 'items')
          ) as given(schema_name, table_name)
    expect:
      format: csv
      rows: |
        schema_name,table_name
        ws_elm,items
        ws_ash,orders
