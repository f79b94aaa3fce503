{# A data test's rows: one for each of the first 500 findings. The first ten are also logged. #}
{% macro problem_rows(findings) %}
    {% for finding in findings[:10] %}
        {% do log(outstage.plain_text(model.name ~ ": " ~ finding.message), info=true) %}
    {% endfor %}
    {% set problems = findings[:500] | map(attribute="message") | list %}
    {% if execute %} select problem from {{ outstage.given_values("problem", problems) }} as problems {% endif %}
{% endmacro %}

{% macro tested_relation(tested) %}
    {% if tested is string or tested.is_cte %}
        {% do outstage.fail(
            "This test reads a table's or view's column types, so it takes no where config and no ephemeral model."
        ) %}
    {% endif %}
    {{ return(tested) }}
{% endmacro %}

{# These tests query as they compile, which `dbt compile` and `dbt docs` must not need. #}
{% macro is_testing() %} {{ return(execute and flags.WHICH not in ("compile", "generate")) }} {% endmacro %}
