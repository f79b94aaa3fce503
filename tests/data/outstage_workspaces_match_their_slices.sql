-- depends_on: {{ ref("outstage", "outstage_load_results") }}
{{ outstage.problem_rows(outstage.audit_workspaces(outstage.reading_run()) if outstage.is_testing() else []) }}
