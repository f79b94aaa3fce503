models:
  - name: step_history_problems
    description: The step history_problems, for the segment shops.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_object_warnings
    description: The step object_warnings.
    config: *step
  - name: step_object_findings
    description: The step object_findings.
    config: *step

unit_tests:
  - name: a_change_that_history_cannot_follow_fails_the_object_unless_it_is_reset
    model: step_history_problems
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_snapshot_plan')
        format: sql
        rows: |
          select
            *,
            object_name in ('made_shared', 'shared_history') as is_shared,
            object_name in ('reset', 'reset_lost_client') as is_reset,
            object_name in ('new_key', 'was_full', 'reset', 'no_time') as has_new_key,
            object_name not in ('first_load', 'renamed', 'dropped', 'dropped_full', 'no_record') as has_snapshot,
            object_name not in ('first_load', 'renamed') as has_stored_fields,
            case when object_name = 'renamed' then 'old_shops' end as history_segment,
            case when stored_mode is not null then 'snapshot_v1' end as snapshot_name
          from (values
            ('steady', 'upsert', 'upsert', true, true, true),
            ('first_load', null, 'upsert', false, null, true),
            ('was_full', 'full', 'upsert', false, false, true),
            ('dropped_full', 'full', 'full', true, true, true),
            ('made_shared', 'full', 'full', true, true, false),
            ('reset', 'upsert', 'full', false, false, true),
            ('lost_client', 'full', 'full', true, true, false),
            ('reset_lost_client', 'upsert', 'upsert', true, true, false),
            ('shared_history', 'upsert', 'upsert', true, true, false),
            ('gained_client', 'append', 'append', false, false, true),
            ('renamed', null, 'upsert', true, null, true),
            ('no_record', null, 'upsert', true, null, true),
            ('no_time', 'upsert', 'full', true, true, true),
            ('new_key', 'append', 'upsert', true, true, true),
            ('dropped', 'append', 'append', true, true, true)
          ) as given(object_name, stored_mode, load_mode, had_client_id, stored_has_client_id, has_client_id)
    expect:
      format: csv
      rows: |
        code,subject
        lost_client_id,lost_client
        lost_client_id,reset_lost_client
        changed_client_id,shared_history
        changed_client_id,gained_client
        history_in_removed_segment,renamed
        lost_record,no_record
        lost_timestamp,no_time
        changed_key,new_key
        lost_snapshot,dropped

  - name: surprises_and_lasting_changes_to_history_are_told
    model: step_object_warnings
    config: *test
    given:
      - input: ref('step_snapshot_plan')
        format: sql
        rows: |
          select *, 'out_' || table_name as object_name, table_name in ('keyless', 'keyed') as wants_global_keys,
            table_name = 'keyed' as has_global_keys
          from (values
            ('split', true, true, 'full', true, false),
            ('shared', true, false, 'append', false, true),
            ('keyless', false, true, 'append', true, true),
            ('keyed', false, true, 'upsert', true, true)
          ) as given(table_name, is_shared, has_client_id, load_mode, has_deletions, keeps_history)
      - input: ref('step_field_changes')
        format: sql
        rows: |
          select * from (values
            ('keyed', 'total', 'DOUBLE', 'INTEGER'),
            ('keyed', 'note', 'VARCHAR', null),
            ('shared', null, null, 'DATE'),  -- added
            ('shared', 'id', 'INTEGER', 'INTEGER'),  -- moved
            ('split', 'note', 'VARCHAR', null),
            ('split', 'total', 'DOUBLE', 'INTEGER')
          ) as given(table_name, old_name, old_type, new_type)
    expect:
      format: csv
      rows: |
        code,subject
        shared_but_split,out_split
        deletions_without_key,out_keyless
        global_keys_unused,out_keyless
        history_retyped,out_keyed
        history_column_dropped,out_keyed

  - name: a_misshapen_object_gets_no_advice_to_discard_its_history
    model: step_object_findings
    config: *test
    given:
      - input: ref('step_object_problems')
        format: sql
        rows: |
          select * from (values ('unreadable_object', 'broken', 'm1')) as given(code, subject, message)
      - input: ref('step_column_problems')
        format: sql
        rows: |
          select * from (values ('unknown_grain', 'misspelt', 'm2')) as given(code, subject, message)
      - input: ref('step_column_doubts')
        format: sql
        rows: |
          select * from (values
            ('control_lookalike', 'typo', 'm3', false),
            ('unknown_control', 'shared', 'm4', true)
          ) as given(code, subject, message, is_vouched_for)
      - input: ref('step_history_problems')
        format: sql
        rows: |
          select * from (values
            ('changed_key', 'misspelt', 'm5'),
            ('lost_client_id', 'typo', 'm6'),
            ('changed_key', 'shared', 'm7')
          ) as given(code, subject, message)
      - input: ref('step_object_warnings')
        format: sql
        rows: |
          select * from (values ('history_retyped', 'sound', 'm8')) as given(code, subject, message)
      - input: ref('step_unsplit_objects')
        format: sql
        rows: |
          select * from (values ('problem', 'holds_clients_rows', 'stray', 'm9')) as given(topic, code, subject, message)
    expect:
      format: csv
      rows: |
        topic,code,subject,message
        problem,unreadable_object,broken,m1
        problem,unknown_grain,misspelt,m2
        problem,control_lookalike,typo,m3
        warning,unknown_control,shared,m4
        problem,lost_client_id,typo,m6
        problem,changed_key,shared,m7
        warning,history_retyped,sound,m8
        problem,holds_clients_rows,stray,m9
