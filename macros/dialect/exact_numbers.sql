{#
    JSON parsers round numbers and drop trailing zeros. So each number becomes a string between two
    marks before parsing, and the marks come off afterwards, also inside nested values.
#}
{% macro number_mark() %} {{ return("~9f1c27d04be6~") }} {% endmacro %}


{# Each match runs from one number to the next, past whole strings. The added 0 gives the tail a match too. #}
{% macro numbers_marked(json_text) %}
    {% set mark = outstage.number_mark() %}
    {% set up_to_a_number = '(("([^"\\\\]|\\\\.)*"|[^"0-9-])*)([0-9-][0-9A-Za-z.+-]*)' %}
    {% set marked = outstage.replace_matches(
        json_text ~ " || ' 0'", up_to_a_number, '\\1"' ~ mark ~ "\\4" ~ mark ~ '"'
    ) %}
    {{ return("replace(" ~ marked ~ " || '" ~ mark ~ "', '\"" ~ mark ~ "0" ~ mark ~ '"' ~ mark ~ "', '')") }}
{% endmacro %}


{% macro numbers_unmarked(text) -%}
    {%- set mark = outstage.number_mark() -%}
    replace(replace(replace({{ text }}, '"{{ mark }}', ''), '{{ mark }}"', ''), '{{ mark }}', '')
{%- endmacro %}
