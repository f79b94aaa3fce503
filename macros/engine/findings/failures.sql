{% macro fail(message) %} {% do exceptions.raise_compiler_error(outstage.plain_text(message)) %} {% endmacro %}

{# Fails if there are findings that stop something, with their list after `heading`. #}
{% macro fail_on(findings, heading) %}
    {% set problems = outstage.problems_among(findings) %}
    {% if problems %} {% do outstage.fail(heading ~ ": " ~ outstage.problem_list(problems)) %} {% endif %}
{% endmacro %}

{#
    Calls a macro and returns its `result` or its `error`. Jinja has no try, so under plain dbt an error stops the
    model.
#}
{% macro attempt(run, action, arguments) %}
    {{ return(run.catch(action, arguments) if run.catch else {"result": action(*arguments), "error": none}) }}
{% endmacro %}

{#
    One finding as its sentence, and several as a list. A code with more than three is its first and a count. The
    runner's problem_list, in output.py, writes the same.
#}
{% macro problem_list(findings) %}
    {% if findings | length < 2 %} {{ return(findings | join(attribute="message")) }} {% endif %}
    {% set kinds, lines = {}, [] %}
    {% for finding in findings %}
        {% do kinds.setdefault(finding.get("code") or loop.index, []).append(finding.message) %}
    {% endfor %}
    {% for messages in kinds.values() %}
        {% set first_and_count = (
            messages[0] ~ " (" ~ outstage.number_text(messages | length - 1) ~ " more of this kind)"
        ) %}
        {% for line in ([first_and_count] if messages | length > 3 else messages) %}
            {% do lines.append("- " ~ line.replace("\n", "\n  ")) %}
        {% endfor %}
    {% endfor %}
    {# A stored message is cut at 4,000 characters. #}
    {% set shown = lines[:20] + (["The others are not shown."] if lines[20:] else []) %}
    {{ return(outstage.number_text(findings | length) ~ " problems:\n" ~ shown | join("\n")) }}
{% endmacro %}
