{% macro snowflake__outstage_spare_old_summaries(run, found) %} {% endmacro %}
