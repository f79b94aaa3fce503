models:
  - name: step_labelled_events
    description: The step labelled_events, for two labels in the dataset usage.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_label_texts
    description: The step label_texts.
    config: *step
  - name: step_labelled_texts
    description: The step labelled_texts, for two labels.
    config: *step
  - name: step_chosen_samples
    description: The step chosen_samples.
    config: *step
  - name: step_unknown_label_warning
    description: The step unknown_label_warning, for the dataset usage.
    config: *step
  - name: step_returning_label_warning
    description: The step returning_label_warning, for the dataset usage.
    config: *step
  - name: step_quoting_summaries
    description: The step quoting_summaries, for two labels in the dataset usage.
    config: *step

unit_tests:
  - name: a_delete_by_label_takes_events_with_every_label_in_its_own_dataset
    model: step_labelled_events
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_events')
        format: sql
        rows: |
          select *, null as ingested_at from (values
            ('both', 'usage', '{"a/b.c":"1","customer":"elm","more":"x"}'),
            ('one', 'usage', '{"customer":"elm"}'),
            ('other case', 'usage', '{"a/b.c":"1","customer":"Elm"}'),
            ('other key', 'usage', '{"a/b.c":"1","Customer":"elm"}'),
            ('foreign', 'other', '{"a/b.c":"1","customer":"elm"}')
          ) as given(event_id, dataset, labels)
    expect:
      rows:
        - event_id: both

  - name: each_text_of_labels_is_parsed_once
    model: step_label_texts
    config: *test
    given:
      - input: ref('outstage_skipped_rows')
        format: sql
        rows: |
          select * from (values ('elm'), ('elm'), ('Elm'), (null)) as given(labels)
    expect:
      format: csv
      rows: |
        set_id,raw_labels
        1,Elm
        2,elm

  - name: a_text_is_matched_as_it_is_read_or_if_unreadable_by_its_words
    model: step_labelled_texts
    config: *test
    given:
      - input: ref('step_label_texts')
        format: sql
        rows: |
          select *, 'null' as raw_project_labels, 'null' as raw_system_labels, 'null' as raw_fixed_dimensions
          from (values
            (1, '{ "n" : 1.50, "customer" : "\u00e9\"" }'),
            (2, '{"n":1.5,"customer":"é\""}'),
            (3, '{"n":"1.50","seller":"é\""}'),
            (4, '{"n":"1.50","customer":"oak","customer":"é\""}'),
            (5, '{"n":1.50,"customer":"\u00e9\"'),
            (6, 'n=1.50 customer=é"'),
            (7, 'n=1.50 customer=oak')
          ) as given(set_id, raw_labels)
    expect:
      rows:
        - raw_labels: '{ "n" : 1.50, "customer" : "\u00e9\"" }'
        - raw_labels: '{"n":"1.50","customer":"oak","customer":"é\""}'
        - raw_labels: '{"n":1.50,"customer":"\u00e9\"'
        - raw_labels: 'n=1.50 customer=é"'

  - name: a_sample_goes_for_its_label_or_with_its_event
    model: step_chosen_samples
    config: *test
    given:
      - input: ref('outstage_skipped_rows')
        format: sql
        rows: |
          select * from (values (null, 'elm'), ('gone', null), ('kept', 'Elm'), (null, null)) as given(event_id, labels)
      - input: ref('step_labelled_texts')
        format: sql
        rows: select 'elm' as raw_labels
      - input: ref('step_labelled_events')
        format: sql
        rows: select 'gone' as event_id
    expect:
      format: sql
      rows: select sha256('0:3:elm') as sample_key union all select sha256('4:gone0:')

  - name: a_label_that_nothing_has_draws_a_warning
    model: step_unknown_label_warning
    config: *test
    given:
      - &no_events
        input: ref('step_labelled_events')
        format: sql
        rows: select '' as event_id where false
      - input: ref('step_chosen_samples')
        format: sql
        rows: select '' as sample_key where false
    expect:
      rows:
        - code: unknown_label
          subject: usage

  - name: a_label_that_only_a_sample_has_draws_no_warning
    model: step_unknown_label_warning
    config: *test
    given:
      - *no_events
      - input: ref('step_chosen_samples')
        format: sql
        rows: select 'key' as sample_key
    expect:
      rows: []

  - name: the_views_rows_with_the_label_are_counted
    model: step_returning_label_warning
    config: *test
    given:
      - input: ref('input_window_rows')
        format: sql
        rows: select * from (values ('elm'), ('elm'), ('oak')) as given(raw_labels)
      - input: ref('step_labelled_texts')
        format: sql
        rows: select 'elm' as raw_labels
    expect:
      rows:
        - code: returning_events
          message: >-
            The view still has 2 rows with that label within the lookback, and a run that reads them stores the label
            again. Remove them from the view too.

  - name: only_a_reply_that_quotes_a_value_is_erased
    model: step_quoting_summaries
    config: *test
    given:
      - input: ref('export_summary')
        format: csv
        rows: |
          run_id,export_id,message
          run,usage,The first: HTTP 400: bad label elm
          resend,usage:resend,The first: HTTP 422: bad plan 400
          not in the reply,usage,400 events of elm. HTTP 400: bad label oak
          no reply,usage,the view elm does not exist
          foreign,other,The first: HTTP 400: bad label elm
    expect:
      rows:
        - run_id: run
        - run_id: resend
