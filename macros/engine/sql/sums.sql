{# The sum of any number of expressions. A plain chain would be as deep as it is long, which engines limit. #}
{% macro sum_of(terms) %}
    {% if terms | length <= 32 %} {{ return(terms | join(" + ")) }} {% endif %}
    {% set sums = [] %}
    {% for group in terms | batch(32) %} {% do sums.append("(" ~ group | join(" + ") ~ ")") %} {% endfor %}
    {{ return(outstage.sum_of(sums)) }}
{% endmacro %}
