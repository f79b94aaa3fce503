models:
  - name: input_tally
    description: Rows and orphans, counted by outcome.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_ingestion_warnings
    description: The step ingestion_warnings.
    config: *step
  - name: step_removed_datasets
    description: The step removed_datasets.
    config: *step

unit_tests:
  - name: conflicts_taken_ids_and_orphans_are_counted_over_all_chunks
    model: step_ingestion_warnings
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_tally')
        format: sql
        rows: |
          select * from (values
            ('conflicting_duplicate', null, 1000),
            ('conflicting_duplicate', 'usage', 200),
            ('updated', 'other', 1),
            ('orphaned', null, 100),
            ('updated', 'usage', 7),
            ('duplicate', 'other', 7),
            ('inserted', null, 7),
            ('null_event_time', null, 7)
          ) as given(outcome, stored_dataset, row_count)
    expect:
      rows:
        - {code: conflicting_duplicates, facts: '{"count":1200}'}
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
