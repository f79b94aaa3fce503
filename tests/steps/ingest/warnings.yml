models:
  - name: input_tally
    description: Rows and orphans, counted by outcome.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_tally_findings
    description: The step tally_findings.
    config: *step
  - name: step_removed_datasets
    description: The step removed_datasets.
    config: *step

unit_tests:
  - name: conflicts_taken_ids_and_orphans_are_counted
    model: step_tally_findings
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_tally')
        format: sql
        rows: |
          select * from (values
            ('conflicting_duplicate', null, 1000, 0),
            ('conflicting_duplicate', 'usage', 200, 200),
            ('updated', 'other', 1, 0),
            ('orphaned', null, 100, null),
            ('orphan_aged_out', null, 7, null),
            ('updated', 'usage', 70, 20),
            ('duplicate', 'other', 7, 0),
            ('inserted', null, 7, 0),
            ('null_event_time', null, 7, null)
          ) as given(outcome, stored_dataset, row_count, other_rows)
    expect:
      rows:
        - {code: conflicting_duplicates, facts: '{"count":1200,"amounts":"cost 75"}'}
        - {code: reused_ids, facts: '{"count":20}'}
        - {code: events_of_other_dataset, facts: '{"count":1,"other":"other"}'}
        - {code: orphaned_events, facts: '{"count":100}'}

  - name: a_removed_dataset_warns_only_while_it_holds_events
    model: step_removed_datasets
    config: *test
    given:
      - input: ref('outstage_datasets')
        rows: [{dataset: usage}, {dataset: Usage}, {dataset: emptied}]
      - input: ref('outstage_events')
        format: csv
        rows: |
          dataset,event_time
          usage,2026-01-01
          Usage,2026-03-01 10:00:00
          Usage,2026-03-04 23:59:59
    expect:
      rows:
        - code: removed_dataset
          subject: Usage
          facts: '{"count":2,"dataset":"Usage","first_day":"2026-03-01","end_day":"2026-03-05"}'
