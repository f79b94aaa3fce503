models:
  - name: step_dimension_texts
    description: The step dimension_texts.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"
  - name: step_dimension_sets
    description: The step dimension_sets.
    config: *step
  - name: step_dimension_hashes
    description: The step dimension_hashes.
    config: *step
  - name: step_dimension_problems
    description: The step dimension_problems.
    config: *step

unit_tests:
  - name: each_set_of_texts_among_valid_rows_is_named_by_its_first_row
    model: step_dimension_texts
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('step_checked_rows')
        format: sql
        rows: |
          select * from (values
            (1, 'null_event_time', 'elm', 'p', 's', 'f'),
            (3, null, 'elm', 'p', 's', 'f'),
            (2, null, 'elm', 'p', 's', 'f'),
            (4, null, 'Elm', 'p', 's', 'f'),
            (5, null, 'elm', 'p', 's', 'other'),
            (6, 'null_event_time', 'skipped', 'p', 's', 'f')
          ) as given(row_position, skip_reason, raw_labels, raw_project_labels, raw_system_labels, raw_fixed_dimensions)
    expect:
      format: csv
      rows: |
        set_id,raw_labels,raw_project_labels,raw_system_labels,raw_fixed_dimensions
        2,elm,p,s,f
        4,Elm,p,s,f
        5,elm,p,s,other

  - name: dimensions_become_strings_and_only_fixed_keys_are_lowercased
    model: step_dimension_sets
    config: *test
    given:
      - input: ref('step_dimension_texts')
        format: sql
        rows: |
          select * from (values
            (1, 'null', 'null', 'null', ' null '),
            (2, '{"elm": "b", "Elm": "a"}', 'null', 'null', '{"REGION": "EU", "is_marketplace": true}'),
            (3, '{"price": 1.50, "gone": null, "ok": false}', 'null', 'null', '{"unknown": null}'),
            (4, '{"nested": {"a": [1.0, "x 2"]}, "empty": ""}', 'null', 'null', '{}')
          ) as given(set_id, raw_labels, raw_project_labels, raw_system_labels, raw_fixed_dimensions)
    expect:
      rows:
        - {set_id: 1, labels: '{}', fixed_dimensions: '{}'}
        - {set_id: 2, labels: '{"Elm":"a","elm":"b"}', fixed_dimensions: '{"is_marketplace":"true","region":"EU"}'}
        - {set_id: 3, labels: '{"ok":"false","price":"1.50"}', fixed_dimensions: '{}'}
        - {set_id: 4, labels: '{"empty":"","nested":"{\"a\":[1.0,\"x 2\"]}"}', fixed_dimensions: '{}'}

  - name: the_hash_follows_the_id_format_whatever_the_spelling_of_the_json
    # The hashes follow "Generated IDs" in docs/ingest.md.
    model: step_dimension_sets
    config: *test
    given:
      - input: ref('step_dimension_texts')
        format: sql
        rows: |
          select * from (values
            (1, 'null', '{}', 'null', 'null'),
            (2, '{"b":"é","aaaaaaaaaa":"1"}', 'null', 'null', 'null'),
            (3, '{ "aaaaaaaaaa": 1, "c": null, "b": "\u00e9" }', 'null', 'null', 'null'),
            (4, '{"k":"l"}', '{"k":"p"}', '{"k":"s"}', '{"Zone":"z"}')
          ) as given(set_id, raw_labels, raw_project_labels, raw_system_labels, raw_fixed_dimensions)
    expect:
      format: csv
      rows: |
        set_id,dimensions_hash
        1,e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
        2,4af2f622f94f61774b03f68609bc9649e3e6251edc0f792af534b6557b311e35
        3,4af2f622f94f61774b03f68609bc9649e3e6251edc0f792af534b6557b311e35
        4,27a6a2261ce41225992699d1e8a29f0ae2336d81b43888f43f8199dc1e369e28

  - name: the_first_column_that_is_no_object_or_repeats_a_key_is_named
    model: step_dimension_sets
    config: *test
    given:
      - input: ref('step_dimension_texts')
        format: sql
        rows: |
          select * from (values
            (1, '[1]', '{"k":"1","k":"2"}', 'null', 'null'),
            (2, 'null', '{"k":"1","a":"0","k":"2"}', 'not json', 'null'),
            (3, 'null', 'null', '{"k":', 'null'),
            (4, 'null', 'null', 'null', '{"zone":"a","ZONE":"b"}'),
            (5, '{"k":"1","k":null,"K":"2"}', 'null', 'null', 'null')  -- nulls are dropped before any check
          ) as given(set_id, raw_labels, raw_project_labels, raw_system_labels, raw_fixed_dimensions)
    expect:
      format: csv
      rows: |
        set_id,faulty_column,repeated_key
        1,labels,
        2,project_labels,k
        3,system_labels,
        4,fixed_dimensions,zone
        5,,

  - name: a_stored_event_has_the_hash_of_its_row_in_any_order_of_keys
    model: step_dimension_hashes
    config: *test
    given:
      - input: ref('outstage_events')
        format: sql
        rows: |
          select * from (values
            ('none', '{}', '{}', '{}', '{}'),
            ('unsorted', '{"b":"é","aaaaaaaaaa":"1"}', '{}', '{}', '{}'),
            ('stored twice', '{"k":"l"}', '{"k":"p"}', '{"k":"s"}', '{"zone":"z"}'),
            ('stored twice', '{"k":"l"}', '{"k":"p"}', '{"k":"s"}', '{"zone":"z"}')
          ) as given(event_id, labels, project_labels, system_labels, fixed_dimensions)
    expect:
      format: csv
      rows: |
        event_id,dimensions_hash
        none,e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
        unsorted,4af2f622f94f61774b03f68609bc9649e3e6251edc0f792af534b6557b311e35
        stored twice,27a6a2261ce41225992699d1e8a29f0ae2336d81b43888f43f8199dc1e369e28

  - name: each_fault_of_a_dimension_is_told_once
    model: step_dimension_problems
    config: *test
    given:
      - input: ref('step_dimension_sets')
        format: sql
        rows: |
          select * from (values
            (1, 'labels', null, '{}'),
            (2, 'labels', null, null),
            (3, 'system_labels', 'team', '{}'),
            (4, null, null, '{"is_marketplace":"yes"}'),
            (5, null, null, '{"is_marketplace":"1"}'),
            (6, null, null, '{"regoin":"eu","zone":"a"}'),
            (7, null, null, '{"regoin":"us"}')
          ) as given(set_id, faulty_column, repeated_key, fixed_dimensions)
      - input: ref('input_window_rows')
        format: sql
        rows: |
          select n as row_position, case when n > 1 then 'k' || n end as own_id, timestamp '2026-03-04' as event_time
          from range(1, 8) as given(n)
    expect:
      rows:
        - {code: not_an_object, subject: LABELS, facts: '{"id":null,"time":"2026-03-04T00:00:00.000000Z"}'}
        - {code: repeated_key, subject: SYSTEM_LABELS, facts: '{"key":"team","id":"k3","time":null}'}
        - {code: not_true_or_false, subject: FIXED_DIMENSIONS, facts: '{"id":"k4","time":null}'}
        - code: unknown_fixed_key
          subject: FIXED_DIMENSIONS
          facts: '{"key":"regoin","nearest":"region","id":"k6","time":null}'
