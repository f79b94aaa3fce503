{#
    For the runner, which encodes files with DuckDB: how to fetch described columns as values that are exact as JSON.
    Each gets its `name`, its `sql` and the DuckDB `types` that its values may need, the likeliest first. None if the
    warehouse is DuckDB itself.
#}
{% macro fetched_columns(columns) %}
    {{ return(adapter.dispatch("outstage_fetched_columns", "outstage")(columns)) }}
{% endmacro %}
{% macro default__outstage_fetched_columns() %} {{ outstage.unknown_engine(varargs) }} {% endmacro %}
