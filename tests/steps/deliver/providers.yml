models:
  - name: step_renamed_provider
    description: The step renamed_provider.
    config: &step
      materialized: ephemeral
      enabled: &in_this_repository "{{ (project_name == 'outstage') | as_bool }}"

unit_tests:
  - name: a_provider_cannot_change_while_the_ledger_has_its_events
    model: step_renamed_provider
    config: &test
      enabled: *in_this_repository
    given:
      - input: ref('outstage_providers')
        format: sql
        rows: |
          select 'hub' as destination, 'usage' as dataset, 'usage' as provider
      - input: ref('outstage_ledger')
        format: sql
        rows: |
          select 'hub' as destination, 'usage' as dataset
      - input: ref('outstage_events')
        format: sql
        rows: |
          select 'usage' as dataset, timestamp '2026-03-04' as event_time
    expect:
      format: csv
      rows: |
        code
        provider_changed

  - name: a_provider_can_change_once_they_are_gone
    model: step_renamed_provider
    config: *test
    given:
      - input: ref('outstage_providers')
        format: sql
        rows: |
          select 'hub' as destination, 'usage' as dataset, 'usage' as provider
      - input: ref('outstage_ledger')
        format: sql
        rows: |
          select 'other' as destination, 'usage' as dataset
      - input: ref('outstage_events')
        format: sql
        rows: |
          select 'usage' as dataset, timestamp '2026-03-04' as event_time
    expect:
      format: csv
      rows: |
        code
