{% macro fail(message) %} {% do exceptions.raise_compiler_error(message) %} {% endmacro %}

{# Fails if there are findings, with the first ten messages after `heading`. #}
{% macro fail_on(findings, heading) %}
    {% if findings %}
        {% set unshown = findings | length - 10 %}
        {% set more = " (" ~ unshown ~ " more problems are not shown.)" if unshown > 0 else "" %}
        {% do outstage.fail(heading ~ ": " ~ findings[:10] | join(" Also, ", attribute="message") ~ more) %}
    {% endif %}
{% endmacro %}

{#
    Calls a macro and returns its `result` or its `error`. Jinja has no try, so under plain dbt an error stops the
    model.
#}
{% macro attempt(run, action, arguments) %}
    {{ return(run.catch(action, arguments) if run.catch else {"result": action(*arguments), "error": none}) }}
{% endmacro %}
