{# Keeps this process from rewriting the old rows of export_summary, on an engine that would. #}
{% macro spare_old_summaries(run, found) %} {% do outstage.dialect("spare_old_summaries")(run, found) %} {% endmacro %}
