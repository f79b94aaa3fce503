models:
  - name: step_watermark_range
    description: The step watermark_range, for the segment shops on 6 March.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_possible_changes
    description: The step possible_changes, on 6 March for a keyed object whose last watermark is 5 March.
    config: *step

unit_tests:
  - name: a_range_leaves_out_future_and_placeholder_watermarks_and_other_segments
    model: step_watermark_range
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_slices')
        format: csv
        rows: |
          segment,table_name,watermark
          shops,orders,2026-03-02
          shops,orders,2026-03-04
          shops,orders,2030-01-01
          shops,orders,1970-01-01
          banks,orders,2026-03-01
          shops,days,
      - input: ref('step_snapshot_plan')
        format: sql
        rows: select * from (values ('out_orders', 'orders'), ('out_days', 'days')) as given(object_name, table_name)
    expect:
      format: csv
      rows: |
        object_name,first_watermark,last_watermark
        out_orders,2026-03-02,2026-03-04

  - name: only_a_key_that_is_stored_once_in_its_newest_version_is_settled
    model: step_possible_changes
    config: *test
    given:
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('same', timestamp '2026-03-04', false, 1, 'a'),
            ('same', timestamp '2026-03-03', false, 1, 'older'),
            ('edited', timestamp '2026-03-04', false, 1, 'b'),
            ('deleted', timestamp '2026-03-04', true, 1, 'a'),
            ('newer', timestamp '2026-03-05', false, 1, 'a'),
            ('unseen', timestamp '2026-03-04', false, 1, 'a'),
            ('doubled', timestamp '2026-03-04', false, 1, 'a'),
            ('future', timestamp '2030-01-01', false, 1, 'a')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: &stored |
          select x__client_id, timestamp '2026-03-04' as x__timestamp, false as x__deleted, 1 as id, 'a' as note
          from (values ('same'), ('edited'), ('deleted'), ('newer'), ('doubled'), ('doubled'), ('future'))
            as given(x__client_id)
    expect:
      format: csv
      rows: |
        x__client_id
        edited
        deleted
        newer
        unseen
        doubled
        future

  - name: a_row_later_than_every_watermark_spares_the_comparison
    model: step_possible_changes
    config: *test
    given:
      - input: ref('step_recent_rows')
        format: sql
        rows: |
          select * from (values
            ('later', timestamp '2026-03-05 01:00:00', false, 1, 'a'),
            ('edited', timestamp '2026-03-04', false, 1, 'b')
          ) as given(x__client_id, x__timestamp, x__deleted, id, note)
      - input: ref('input_snapshot')
        format: sql
        rows: *stored
    expect:
      format: csv
      rows: |
        x__client_id
        later
