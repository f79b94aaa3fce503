{# The only way that a value enters SQL text. #}
{% macro literal(value) %}
    {% if value is string %}
        {% set text = value.replace("\x00", "") %}
        {# Engines differ only in escapes. A dispatch takes long enough to matter once for each workspace table. #}
        {% if "\\" in text or not text.isprintable() %} {{ return(outstage.dialect("text_literal")(text)) }} {% endif %}
        {{ return("'" ~ text.replace("'", "''") ~ "'") }}
    {% elif value is none %} {{ return("null") }}
    {% elif value is number %} {{ return(value | string | lower) }}
    {% endif %}
    {{ return(outstage.dialect("time_literal")(value.isoformat(" ", "microseconds"))) }}
{% endmacro %}

{# Text that compares byte for byte. A collation on a user's column would make the clients Elm and elm one client. #}
{% macro exact_text(expression) %} {{ return(outstage.dialect("exact_text")(expression)) }} {% endmacro %}

{# In lowercase hex. #}
{% macro sha256(expression) %} {{ return(outstage.dialect("sha256")(expression)) }} {% endmacro %}

{% macro byte_length(expression) %} {{ return(outstage.dialect("byte_length")(expression)) }} {% endmacro %}

{# Whether the whole text matches the pattern. #}
{% macro matches(expression, pattern) %}
    {{ return(outstage.dialect("matches")(expression, outstage.literal(pattern))) }}
{% endmacro %}

{% macro replace_matches(expression, pattern, replacement) %}
    {{ return(
        outstage.dialect("replace_matches")(expression, outstage.literal(pattern), outstage.literal(replacement))
    ) }}
{% endmacro %}

{# An aggregate. It passes over nulls. #}
{% macro joined_text(expression, separator, order_by) %}
    {{ return(outstage.dialect("joined_text")(expression, outstage.literal(separator), order_by)) }}
{% endmacro %}

{% macro edit_distance(left, right) %} {{ return(outstage.dialect("edit_distance")(left, right)) }} {% endmacro %}
