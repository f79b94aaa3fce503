name: outstage
version: "0.3.0"
config-version: 2
require-dbt-version: [">=1.11.0", "<3.0.0"]
profile: outstage

# tests/steps holds models for dbt to unit test. Users' projects need not even parse those.
model-paths: [models, "{{ 'tests/steps' if target.profile_name == 'outstage' else 'no_steps' }}"]
macro-paths: [macros, tests/generic]
test-paths: [tests/data]

flags:
  send_anonymous_usage_stats: false

on-run-end:
  - "{{ outstage.close_build(results) }}"
