{# Keeps this process from rewriting the old rows of export_summary, on an engine that would. #}
{% macro spare_old_summaries(run, found) %}
    {% do adapter.dispatch("outstage_spare_old_summaries", "outstage")(run, found) %}
{% endmacro %}
{% macro default__outstage_spare_old_summaries(run, found) %} {% endmacro %}
