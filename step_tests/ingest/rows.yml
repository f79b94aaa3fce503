models:
  - name: input_window_rows
    description: The view's rows in a period, typed and numbered.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - {name: step_checked_rows, description: The step checked_rows., config: *step}

unit_tests:
  - name: a_row_is_skipped_for_its_first_fault
    model: step_checked_rows
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('input_window_rows')
        format: sql
        rows: |
          select row_position, cast(day as date) as event_time, metric_type, cast(amount as double) as metric_value, own_id
          from (
            values
              (1, '2026-03-04', 'cost', '1', repeat('x', 256)),
              (2, null, null, null, null),
              (3, '2026-03-04', null, null, null),
              (4, '2026-03-04', 'cost', null, repeat('x', 257)),
              (5, '2026-03-04', 'cost', '-inf', repeat('x', 257)),
              (6, '2026-03-04', 'cost', '1', repeat('x', 257))
          ) as given(row_position, day, metric_type, amount, own_id)
    expect:
      rows:
        - {row_position: 1, skip_reason: null}
        - {row_position: 2, skip_reason: null_event_time}
        - {row_position: 3, skip_reason: null_metric_type}
        - {row_position: 4, skip_reason: null_metric_value}
        - {row_position: 5, skip_reason: non_finite_value}
        - {row_position: 6, skip_reason: event_id_too_long}
