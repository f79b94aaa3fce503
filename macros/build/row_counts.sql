{# The rows that the history of row counts gains from a run's load results, and those that it loses to stay short. #}
{% macro row_count_upkeep(run) %}
    {% set state = run.state %}
    {{ return({
        "changes": outstage.row_count_changes(state.load_results, state.objects, state.row_counts, run.id, run.now),
        "expired": outstage.expired_row_counts(
            state.row_counts, outstage.retention_start(run), run.now - modules.datetime.timedelta(days=2)
        ),
    }) }}
{% endmacro %}

{# The statements that make both changes. #}
{% macro record_row_counts(run) %}
    {% set counts, upkeep = run.state.row_counts, outstage.row_count_upkeep(run) %}
    {{ return([
        outstage.insert_select(counts, outstage.state_columns("row_counts"), upkeep.changes),
        outstage.delete_listed(counts, outstage.nested(upkeep.expired), ["schema_name", "table_name", "change_number"]),
    ]) }}
{% endmacro %}
