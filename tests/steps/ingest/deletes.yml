models:
  - name: step_labelled_texts
    description: The step labelled_texts.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_quoting_summaries
    description: The step quoting_summaries.
    config: *step
  - name: step_returning_events_warning
    description: The step returning_events_warning.
    config: *step
  - name: step_returning_label_warning
    description: The step returning_label_warning.
    config: *step

unit_tests:
  - name: a_text_is_matched_as_it_is_read_or_if_unreadable_by_its_words
    model: step_labelled_texts
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_dimension_texts')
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

  - name: a_deleted_event_that_the_view_still_has_is_counted_once
    model: step_returning_events_warning
    config: *test
    given:
      - input: ref('input_event_ids')
        format: sql
        rows: select * from (values ('back'), ('gone')) as given(event_id)
      - input: ref('step_identified_rows')
        format: sql
        rows: select * from (values ('back'), ('back'), ('spared')) as given(event_id)
    expect:
      rows: [{code: returning_events, facts: '{"events":1}'}]

  - name: events_that_have_left_the_view_draw_no_warning
    model: step_returning_events_warning
    config: *test
    given:
      - input: ref('input_event_ids')
        format: sql
        rows: select * from (values ('gone')) as given(event_id)
      - input: ref('step_identified_rows')
        format: sql
        rows: select * from (values ('Gone')) as given(event_id)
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
      rows: [{code: returning_events, facts: '{"rows":2}'}]
