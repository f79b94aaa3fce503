name: outstage
version: "0.3.0"
config-version: 2
require-dbt-version: [">=1.11.0", "<2.0.0"]
profile: outstage

# step_tests holds a model for each step, so that dbt can unit test it. Users' projects need not even parse those.
model-paths: [models, "{{ 'step_tests' if target.profile_name == 'outstage' else 'no_step_tests' }}"]

flags:
  send_anonymous_usage_stats: false
