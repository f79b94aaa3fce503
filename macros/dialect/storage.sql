{# Keeps this process from rewriting the old rows of export_summary, on an engine that would. #}
{% macro spare_old_summaries(run) %} {% do outstage.dialect("spare_old_summaries")(run) %} {% endmacro %}
