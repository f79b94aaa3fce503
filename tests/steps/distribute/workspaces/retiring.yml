models:
  - name: step_held_tables
    description: The step held_tables, with snapshots in the schema main.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_revoke_plan
    description: The step revoke_plan.
    config: *step
  - name: step_handover_plan
    description: The step handover_plan, for the segment shops.
    config: *step
  - name: step_prune_plan
    description: The step prune_plan.
    config: *step
  - name: step_empty_schemas_plan
    description: The step empty_schemas_plan.
    config: *step
  - name: step_retired_clients
    description: The step retired_clients, for the segment shops.
    config: *step

unit_tests:
  - name: a_table_is_emptied_for_a_new_owner_and_closed_to_a_former_reader
    model: step_held_tables
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          segment,schema_name,table_name,identifier,client_id,reader_role,snapshot_name,fingerprint
          shops,steady,orders,orders,elm,reader,orders_v1,f
          shops,steady,left_stage,left_stage,elm,reader,dropped_v1,f
          shops,steady,unrecorded,unrecorded,elm,reader,dropped_v1,f
          shops,new_client,orders,orders,elm,,orders_v1,f
          shops,no_client,orders,orders,elm,,orders_v1,f
          shops,moved,orders,orders,elm,,orders_v1,f
          shops,no_reader,orders,orders,elm,reader,orders_v1,
          shops,retired_view,orders,orders,elm,reader,orders_v1,f
          shops,retired_table,orders,orders,elm,,orders_v1,f
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,reader_role,is_retired
          shops,steady,elm,reader,false
          shops,new_client,Elm,reader,false
          shops,no_client,,,false
          banks,moved,elm,,false
          shops,no_reader,elm,,false
          shops,retired_view,elm,reader,true
          shops,retired_table,elm,,true
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,has_client_id,is_retired
          shops,orders,true,false
          shops,left_stage,true,true
          banks,orders,false,true
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values
            ('main', 'ORDERS_V1', 'table'),
            ('copy', 'dropped_v1', 'table'),
            ('steady', 'orders', 'view'),
            ('retired_view', 'orders', 'view'),
            ('retired_table', 'orders', 'table')
          ) as given(schema_name, identifier, kind)
          cross join (select false as is_transient) as permanent
    expect:
      format: csv
      rows: |
        schema_name,table_name,slice_id,has_snapshot,is_retired,must_empty,must_revoke,must_freeze
        steady,orders,elm,true,false,false,false,false
        steady,left_stage,elm,false,true,false,false,false
        steady,unrecorded,,false,true,false,false,false
        new_client,orders,elm,true,false,true,false,false
        no_client,orders,elm,true,false,true,false,false
        moved,orders,elm,true,false,true,false,false
        no_reader,orders,,true,false,false,true,false
        retired_view,orders,elm,true,true,false,true,true
        retired_table,orders,elm,true,true,false,false,false

  - name: each_old_reader_loses_every_table_and_the_schema_once
    model: step_revoke_plan
    config: *test
    given:
      - input: ref('step_held_tables')
        format: sql
        rows: |
          select *, 'gone' as held_share, schema_name = 'oak' as must_unshare from (values
            ('elm', 'days', 'current', false),
            ('elm', 'items', 'old', true),
            ('elm', 'orders', 'old', true),
            ('elm', 'notes', 'older', true),
            ('oak', 'orders', 'old', true)
          ) as given(schema_name, table_name, held_role, must_revoke)
    expect:
      format: csv
      rows: |
        action,schema_name,table_name,held_role
        revoke_usage,elm,items,old
        revoke_usage,elm,notes,older
        revoke_usage,oak,orders,old
        revoke,elm,items,old
        revoke,elm,orders,old
        revoke,elm,notes,older
        revoke,oak,orders,old
        unshare_usage,oak,orders,old
        unshare,oak,orders,old

  - name: a_segment_hands_over_its_own_workspaces_and_revokes_any_retired_reader
    model: step_handover_plan
    config: *test
    given:
      - input: ref('step_held_tables')
        format: sql
        rows: |
          select *, 'orders' as table_name, 'reader' as held_role, null as held_share, false as must_unshare,
            schema_name = 'theirs_tainted' as is_tainted, is_tainted as must_refill, false as is_transient
          from (values
            ('theirs_tainted', 'banks', 'banks', false, false, false, false),
            ('steady', 'shops', 'shops', false, false, false, false),
            ('comes', 'banks', 'shops', false, true, false, false),
            ('goes', 'shops', 'banks', false, true, false, false),
            ('retired', 'shops', 'shops', true, false, true, true),
            ('retired_unemptied', 'shops', 'shops', true, true, false, true),
            ('theirs', 'banks', 'banks', false, true, true, false),
            ('theirs_retired', 'banks', 'banks', true, false, true, true)
          ) as given(schema_name, held_segment, segment, is_retired, must_empty, must_revoke, must_freeze)
    expect:
      format: csv
      rows: |
        action,schema_name
        refill,theirs_tainted
        empty,comes
        empty,goes
        empty,retired_unemptied
        revoke_usage,retired
        revoke,retired
        freeze,retired
        revoke_usage,theirs_retired
        revoke,theirs_retired

  - name: pruning_revokes_readers_and_drops_what_still_exists
    model: step_prune_plan
    config: *test
    given:
      - input: ref('step_held_tables')
        format: sql
        rows: |
          select *, null as held_share, false as must_unshare from (values
            ('elm', 'orders', 'reader', true, 'table'),
            ('oak', 'orders', null, false, 'view'),
            ('ash', 'orders', 'reader', true, null)
          ) as given(schema_name, table_name, held_role, must_revoke, existing_kind)
    expect:
      format: csv
      rows: |
        action,schema_name
        revoke_usage,elm
        revoke,elm
        drop,elm
        drop,oak
        revoke_usage,ash
        revoke,ash

  - name: a_schema_goes_only_if_it_is_retired_empty_and_made_by_outstage
    model: step_empty_schemas_plan
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          schema_name,is_retired,created_schema
          empty,true,true
          live,false,true
          there_before,true,false
          has_table,true,true
          has_sequence,true,true
      - input: ref('input_catalog')
        format: sql
        rows: |
          select * from (values ('has_table')) as given(schema_name)
      - input: ref('input_schemas')
        format: sql
        rows: |
          select * from (values ('has_sequence')) as given(schema_name)
    expect:
      format: csv
      rows: |
        action,schema_name
        drop_schema,empty

  - name: a_client_is_retired_once_no_segment_of_its_stage_has_a_live_workspace_for_it
    model: step_retired_clients
    config: *test
    given:
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,client_id,is_retired
          shops,elm,true
          shops,elm,true
          shops,Elm,false
          shops,upgraded,true
          paid,upgraded,false
          banks,elm,false
          shops,moved,true
          shops,moved,false
          banks,foreign,true
    expect:
      format: csv
      rows: |
        client_id
        elm

  - name: a_share_a_summary_and_a_schema_that_are_no_longer_wanted_are_given_up
    model: step_held_tables
    config: *test
    given:
      - input: ref('outstage_workspace_tables')
        format: csv
        rows: |
          segment,schema_name,table_name,identifier,client_id,snowflake_share,snapshot_name,fingerprint
          shops,elm,export_summary,export_summary,c1,same,outstage_workspace_summaries,f
          banks,oak,export_summary,export_summary,c2,former,outstage_workspace_summaries,f
          by_file,ash,orders,orders,c3,its_own,orders_v1,f
      - input: ref('outstage_workspaces')
        format: csv
        rows: |
          segment,schema_name,client_id,snowflake_share,is_retired
          shops,elm,c1,same,false
          banks,oak,c2,new,false
          by_file,ash,c3,its_own,false
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name,has_client_id,is_retired
          by_file,orders,true,false
      - input: ref('input_catalog')
        format: sql
        rows: |
          select 'ash' as schema_name, 'orders' as identifier, 'view' as kind, false as is_transient
    expect:
      format: csv
      rows: |
        schema_name,slice_id,is_retired,must_unshare,must_freeze
        elm,elm/c1,false,false,false
        oak,oak/c2,true,true,false
        ash,c3,true,true,true
