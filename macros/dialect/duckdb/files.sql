{% macro duckdb__outstage_fetched_columns(columns) %} {{ return(none) }} {% endmacro %}
