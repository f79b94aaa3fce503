{% macro fail(message) %} {% do exceptions.raise_compiler_error(outstage.plain_text(message)) %} {% endmacro %}

{# Fails if there are findings, with their list after `heading`. #}
{% macro fail_on(findings, heading) %}
    {% if findings %} {% do outstage.fail(heading ~ ": " ~ outstage.problem_list(findings)) %} {% endif %}
{% endmacro %}

{#
    Calls a macro and returns its `result` or its `error`. Jinja has no try, so under plain dbt an error stops the
    model.
#}
{% macro attempt(run, action, arguments) %}
    {{ return(run.catch(action, arguments) if run.catch else {"result": action(*arguments), "error": none}) }}
{% endmacro %}
