models:
  - name: step_preserve_plan
    description: The step preserve_plan.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_known_schemas
    description: The step known_schemas.
    config: *step
  - name: step_registry_outlook
    description: The step registry_outlook.
    config: *step
  - name: step_load_outlook
    description: The step load_outlook.
    config: *step
  - name: step_schema_warnings
    description: The step schema_warnings, where dbt stops at 10 schemas.
    config: *step

unit_tests:
  - name: a_retired_transient_table_is_preserved_unless_it_is_about_to_be_replaced
    model: step_preserve_plan
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_held_tables')
        format: sql
        rows: |
          select * from (values
            ('retired', true, true, false, false),
            ('live', false, true, false, false),
            ('permanent', true, false, false, false),
            ('handed_over', true, true, true, false),
            ('tainted', true, true, false, true)
          ) as given(schema_name, is_retired, is_transient, must_empty, is_tainted)
    expect:
      rows: [{action: preserve, schema_name: retired}]

  - name: a_schema_is_known_from_either_table
    model: step_known_schemas
    config: *test
    given:
      - {input: ref('outstage_workspaces'), rows: [{schema_name: elm}, {schema_name: new}]}
      - {input: ref('outstage_workspace_tables'), rows: [{schema_name: elm}, {schema_name: lost}]}
    expect:
      rows: [{schema_name: elm}, {schema_name: new}, {schema_name: lost}]

  - name: a_first_registry_has_an_outlook_though_no_schema_is_known
    model: step_registry_outlook
    config: *test
    given:
      - {input: ref('step_workspace_changes'), format: sql, rows: select 1 as n}
      - {input: ref('outstage_files'), rows: [{is_tainted: false}]}
      - {input: ref('input_schemas'), format: sql, rows: select 'elm' as schema_name where false}
    expect:
      rows: [{has_changes: true, has_tainted_files: false, schema_name: null}]

  - name: a_load_with_the_same_parts_is_routine
    model: step_load_outlook
    config: *test
    given:
      - input: ref('step_wanted_tables')
        format: sql
        rows: |
          select *, 'orders' as table_name, null as failure, false as must_grant, 'v2' as snapshot_name
          from (values ('elm', 'out_orders', false, 'v2'), ('summary', null, false, 'v2')) as given(schema_name, object_name, must_publish, held_snapshot)
      - input: ref('outstage_load_results')
        rows: [{schema_name: elm, table_name: orders}]
      - {input: ref('input_failures'), format: sql, rows: select 1 as n where false}
      - {input: ref('outstage_workspaces'), rows: []}
      - {input: ref('outstage_object_versions'), rows: []}
    expect:
      rows: [{has_plan: false, is_routine: true, may_free_snapshots: false}]

  - name: a_load_with_as_many_parts_but_others_is_not
    model: step_load_outlook
    config: *test
    given:
      - input: ref('step_wanted_tables')
        format: sql
        rows: |
          select *, 'orders' as table_name, null as failure, false as must_grant, 'v2' as snapshot_name
          from (values ('oak', 'out_orders', true, 'v1')) as given(schema_name, object_name, must_publish, held_snapshot)
      - input: ref('outstage_load_results')
        rows: [{schema_name: elm, table_name: orders}]
      - {input: ref('input_failures'), format: sql, rows: select 1 as n where false}
      - {input: ref('outstage_workspaces'), rows: []}
      - {input: ref('outstage_object_versions'), rows: []}
    expect:
      rows: [{has_plan: true, is_routine: false, may_free_snapshots: true}]

  - name: nine_tenths_of_the_schemas_that_dbt_can_list_draw_a_warning
    model: step_schema_warnings
    config: *test
    given:
      - {input: ref('input_schemas'), format: sql, rows: select * from range(9)}
    expect:
      rows: [{code: many_schemas, subject: shops}]

  - name: fewer_schemas_do_not
    model: step_schema_warnings
    config: *test
    given:
      - {input: ref('input_schemas'), format: sql, rows: select * from range(8)}
    expect:
      rows: []
