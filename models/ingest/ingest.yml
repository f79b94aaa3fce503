models:
  - name: outstage_events
    description: One row for each event of each dataset. Building this model ingests every dataset's lookback.
    columns:
      - name: event_id
        description: The view's EVENT_ID, or one generated from the event's identity. Unique across datasets.
        data_tests: [not_null, unique]
      - name: dataset
        description: The dataset's name.
      - name: event_time
        description: When the event happened, in UTC.
      - name: metric_type
        description: The kind of metric, such as cost or usage.
      - name: metric_value
        description: The metric's value.
      - name: labels
        description: Labels, as an object of strings.
      - name: project_labels
        description: Project labels, as an object of strings.
      - name: system_labels
        description: System labels, as an object of strings.
      - name: fixed_dimensions
        description: Fixed dimensions, as an object of strings with lowercase keys.
      - name: ingested_at
        description: When the event was last written.
      - name: run_id
        description: The run that wrote the row.
      - name: has_generated_id
        description: Whether Outstage made the ID.

  - name: outstage_skipped_rows
    description: 'Rows that became no event: at most 1,000 for each read and reason, kept for outstage_retention_days.'
    columns:
      - name: run_id
        description: The run that wrote the row.
      - name: dataset
        description: The dataset's name.
      - name: reason
        description: A skip reason, duplicate or conflicting_duplicate.
      - name: event_time
        description: When the event happened, in UTC.
      - name: metric_type
        description: The kind of metric, such as cost or usage.
      - name: metric_value
        description: The metric's value.
      - name: event_id
        description: The row's EVENT_ID, or the generated ID of a duplicate.
      - name: labels
        description: LABELS as JSON text.
      - name: project_labels
        description: PROJECT_LABELS as JSON text.
      - name: system_labels
        description: SYSTEM_LABELS as JSON text.
      - name: fixed_dimensions
        description: FIXED_DIMENSIONS as JSON text.
      - name: recorded_at
        description: When the run read the row.

  - name: outstage_orphaned_events
    description: Events whose rows had left the view when a run last read their period.
    columns:
      - name: dataset
        description: The dataset's name.
      - name: event_id
        description: The event's ID.
      - name: event_time
        description: When the event happened, in UTC.
      - name: found_at
        description: When a run last missed the row.

  - name: outstage_waiting_orphans
    description: Orphans that a run deletes once their 90 minutes have passed.
    columns:
      - name: dataset
        description: The dataset's name.
      - name: event_id
        description: The event's ID.
      - name: event_time
        description: When the event happened, in UTC. The next run reads the view's rows of that moment again.

  - name: outstage_datasets
    description: One row for each dataset that has written events.
    columns:
      - name: dataset
        description: The dataset's name.
        data_tests: [unique]
      - name: account_id
        description: The account ID in its generated IDs.
      - name: warehouse_source
        description: The source in its generated IDs.
      - name: has_unreported_change
        description: Whether its events changed since its last successful summary.

  - name: outstage_windows
    description: Successful ingestions by the runner. The latest sets the next window.
    columns:
      - name: dataset
        description: The dataset's name.
      - name: run_id
        description: The run that wrote the row.
      - name: started_at
        description: When the run began.
      - name: window_start
        description: Where its window began.

  - name: outstage_sweeps
    description: How far back each dataset's sweep may read, and when it last did.
    columns:
      - name: dataset
        description: The dataset's name.
      - name: covered_from
        description: The start of what runs have read.
      - name: swept_at
        description: When the last successful sweep began.
      - name: owed_from
        description: The start of a sweep that is due and has not succeeded.
      - name: history_until
        description: The time of the newest event that had aged out of the view at that sweep.

  - name: outstage_gaps
    description: Periods that fell outside the lookback and have not been backfilled.
    columns:
      - name: dataset
        description: The dataset's name.
      - name: gap_start
        description: Inclusive.
      - name: gap_end
        description: Exclusive.

  - name: outstage_ingest_results
    description: How each ingestion of a plain build went, until the build's hook has written its summary.
    columns:
      - name: run_id
        description: The dataset's run.
      - name: parts
        description: The summary's parts, as JSON.
