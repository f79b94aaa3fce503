models:
  - name: input_event_ids
    description: A list of event IDs.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_chosen_events
    description: The step chosen_events, for listed IDs of the dataset usage.
    config: *step
  - name: step_chosen_events_period
    description: The step chosen_events, for the dataset usage from 1 to 5 March.
    config: *step
  - name: step_unknown_id_warning
    description: The step unknown_id_warning, for the dataset usage.
    config: *step
  - name: step_returning_events_warning
    description: The step returning_events_warning, for the dataset usage.
    config: *step

unit_tests:
  - name: a_delete_by_id_takes_exact_matches_in_its_own_dataset
    model: step_chosen_events
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_events')
        format: csv
        rows: |
          event_id,dataset,ingested_at
          elm,usage,2026-03-06
          Elm,usage,2026-03-06
          oak,other,2026-03-06
      - input: ref('input_event_ids')
        format: sql
        rows: |
          select * from (values ('elm'), ('elm'), ('oak'), ('unknown')) as given(event_id)
    expect:
      format: csv
      rows: |
        event_id,ingested_at
        elm,2026-03-06

  - name: a_delete_by_period_takes_its_start_and_spares_its_end
    model: step_chosen_events_period
    config: *test
    given:
      - input: ref('outstage_events')
        format: csv
        rows: |
          event_id,dataset,event_time
          before,usage,2026-02-28 23:59:59.999999
          first,usage,2026-03-01
          after,usage,2026-03-05
          foreign,other,2026-03-02
    expect:
      format: csv
      rows: |
        event_id
        first

  - name: five_unknown_ids_are_named_and_the_rest_counted
    model: step_unknown_id_warning
    config: *test
    given:
      - input: ref('input_event_ids')
        format: sql
        rows: |
          select 'id' || (2005 - place) as event_id from range(1006) as given(place)
    expect:
      rows:
        - code: unknown_ids
          subject: usage
          message: >-
            usage has no event for 1,006 IDs: id1000, id1001, id1002, id1003, id1004 and 1,001 more.

  - name: no_unknown_id_draws_no_warning
    model: step_unknown_id_warning
    config: *test
    given:
      - input: ref('input_event_ids')
        format: sql
        rows: |
          select '' as event_id where false
    expect:
      rows: []

  - name: a_deleted_event_that_the_view_still_has_is_counted_once
    model: step_returning_events_warning
    config: *test
    given:
      - input: ref('step_chosen_events')
        format: sql
        rows: |
          select * from (values ('back'), ('gone')) as given(event_id)
      - input: ref('step_identified_rows')
        format: sql
        rows: |
          select * from (values ('back'), ('back'), ('spared')) as given(event_id)
    expect:
      rows:
        - code: returning_events
          subject: usage
          message: >-
            The view still has the rows of 1 deleted event within the lookback, and a run that reads them brings them
            back. Remove them from the view too.

  - name: events_that_have_left_the_view_draw_no_warning
    model: step_returning_events_warning
    config: *test
    given:
      - input: ref('step_chosen_events')
        format: sql
        rows: |
          select * from (values ('gone')) as given(event_id)
      - input: ref('step_identified_rows')
        format: sql
        rows: |
          select * from (values ('Gone')) as given(event_id)
    expect:
      rows: []
