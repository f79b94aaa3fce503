{# A change that may lose data is held until the user accepts its object or dataset by name, for one run. #}
{% macro is_accepted(run, name) %} {{ return(name | lower in run.settings.accepted) }} {% endmacro %}

{# The end of a held change's message. `command` is the runner's command that met it. #}
{% macro accept_advice(run, command, name) %}
    {% set advice = "Nothing was changed. If that is meant, let it through once: " ~ command ~ " --accept " ~ name %}
    {{ return(advice if run.catch else advice ~ " , or dbt build --vars '{outstage_accept: [" ~ name ~ "]}'") }}
{% endmacro %}
