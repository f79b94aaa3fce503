models:
  - name: step_ingestion_warnings
    description: The step ingestion_warnings, for the dataset usage.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_removed_datasets
    description: The step removed_datasets, with usage as the only dataset in the settings.
    config: *step

unit_tests:
  - name: conflicts_taken_ids_and_orphans_are_counted_over_all_chunks
    model: step_ingestion_warnings
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_outcome_tally')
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
        - code: conflicting_duplicates
          subject: usage
          message: >-
            Dropped 1,200 conflicting duplicates: the same ID as an earlier row, with other content. A dimension may be
            missing from the view; see outstage_skipped_rows.
        - code: events_of_other_dataset
          subject: usage
          message: >-
            Replaced 1 event of the dataset other. An EVENT_ID is unique across datasets, so give each its own prefix.
        - code: orphaned_events
          subject: usage
          message: >-
            The view no longer has the rows of 100 stored events, so a corrected label counts twice. They are listed in
            outstage_orphaned_events. To remove them: outstage delete usage --orphaned

  - name: a_removed_dataset_warns_only_while_it_holds_events
    model: step_removed_datasets
    config: *test
    given:
      - input: ref('outstage_datasets')
        format: csv
        rows: |
          dataset
          usage
          Usage
          emptied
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
          message: >-
            The dataset Usage has left the settings but holds 2 events, which count twice after a rename. To remove
            them: outstage delete Usage --from 2026-03-01 --to 2026-03-05
