{% macro duckdb__outstage_text_literal(text) %} {{ return("'" ~ text.replace("'", "''") ~ "'") }} {% endmacro %}

{% macro duckdb__outstage_exact_text(expression) -%} (cast({{ expression }} as varchar) collate c) {%- endmacro %}

{% macro duckdb__outstage_sha256(expression) -%} sha256({{ expression }}) {%- endmacro %}

{% macro duckdb__outstage_byte_length(expression) -%} strlen({{ expression }}) {%- endmacro %}

{% macro duckdb__outstage_matches(expression, pattern) -%}
    regexp_full_match({{ expression }}, {{ pattern }})
{%- endmacro %}

{% macro duckdb__outstage_replace_matches(expression, pattern, replacement) -%}
    regexp_replace({{ expression }}, {{ pattern }}, {{ replacement }}, 'g')
{%- endmacro %}

{% macro duckdb__outstage_joined_text(expression, separator, order_by) -%}
    string_agg({{ expression }}, {{ separator }} order by {{ order_by }})
{%- endmacro %}

{% macro duckdb__outstage_edit_distance(left, right) -%} levenshtein({{ left }}, {{ right }}) {%- endmacro %}
