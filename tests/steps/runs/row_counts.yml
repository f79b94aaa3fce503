models:
  - name: step_row_count_changes
    description: The step row_count_changes, for the run r2 on 5 March.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_expired_row_counts
    description: The step expired_row_counts, which keeps counts from 1 February, and all from 3 March.
    config: *step
  - name: step_row_count_trends
    description: The step row_count_trends, by day from 1 March.
    config: *step

unit_tests:
  - name: only_a_count_that_differs_from_the_tables_last_is_a_change
    model: step_row_count_changes
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_load_results')
        format: csv
        rows: |
          run_id,segment,schema_name,table_name,row_count
          r2,paid,same,orders,5
          r2,paid,moved,orders,0
          r2,paid,first,orders,7
          r2,paid,first,manifest.json,7
          r2,paid,unloaded,orders,
          r1,paid,earlier,orders,9
      - input: ref('outstage_objects')
        format: csv
        rows: |
          segment,table_name
          paid,orders
          free,orders
      - input: ref('outstage_row_counts')
        format: csv
        rows: |
          segment,schema_name,table_name,change_number,row_count
          paid,same,orders,1,4
          paid,same,orders,2,5
          free,moved,orders,3,8
          paid,unloaded,orders,1,2
    expect:
      format: csv
      rows: |
        segment,schema_name,change_number,changed_at,row_count,previous_count
        paid,moved,4,2026-03-05,0,8
        paid,first,1,2026-03-05,7,

  - name: old_counts_expire_and_rises_thin_out_but_drops_and_the_last_count_stay
    model: step_expired_row_counts
    config: *test
    given:
      - input: ref('outstage_row_counts')
        format: csv
        rows: |
          schema_name,table_name,change_number,changed_at,previous_count,row_count
          elm,still,1,2026-01-01 00:00:00,,5
          elm,still,2,2026-01-02 00:00:00,5,4
          elm,busy,1,2026-03-01 01:00:00,,1
          elm,busy,2,2026-03-01 02:00:00,1,2
          elm,busy,3,2026-03-01 03:00:00,2,9
          elm,busy,4,2026-03-01 04:00:00,9,3
          elm,busy,5,2026-03-01 05:00:00,3,4
          elm,busy,6,2026-03-03 01:00:00,4,5
          elm,busy,7,2026-03-03 02:00:00,5,6
    expect:
      format: csv
      rows: |
        table_name,change_number
        still,1
        busy,2

  - name: a_trend_keeps_each_periods_extremes_and_names_the_largest_drop
    model: step_row_count_trends
    config: *test
    given:
      - input: ref('outstage_row_counts')
        format: csv
        rows: |
          schema_name,table_name,change_number,changed_at,previous_count,row_count
          elm,still,1,2026-01-01 00:00:00,,9
          elm,still,2,2026-01-02 00:00:00,9,4
          elm,busy,1,2026-02-01 00:00:00,,100
          elm,busy,2,2026-03-02 01:00:00,100,60
          elm,busy,3,2026-03-02 02:00:00,60,30
          elm,busy,4,2026-03-02 03:00:00,30,50
          elm,busy,5,2026-03-11 00:00:00,50,70
          oak,busy,1,2026-03-03 00:00:00,,0
          oak,busy,2,2026-03-04 00:00:00,0,1
    expect:
      format: csv
      rows: |
        schema_name,table_name,first_count,trend,dropped_from,dropped_to,dropped_at
        elm,still,,0 4 4 4,,,
        elm,busy,100,"1 60 30 50,10 70 70 70",60,30,2026-03-02 02:00:00
        oak,busy,,"2 0 0 0,3 1 1 1",,,
