{% macro snowflake__outstage_text_literal(text) %}
    {{ return("'" ~ text.replace("'", "''").replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r") ~ "'") }}
{% endmacro %}

{% macro snowflake__outstage_exact_text(expression) -%} collate(cast({{ expression }} as varchar), '') {%- endmacro %}

{% macro snowflake__outstage_sha256(expression) -%} sha2({{ expression }}, 256) {%- endmacro %}

{% macro snowflake__outstage_matches(expression, pattern) -%}
    regexp_like({{ expression }}, {{ pattern }})
{%- endmacro %}

{% macro snowflake__outstage_replace_matches(expression, pattern, replacement) -%}
    regexp_replace({{ expression }}, {{ pattern }}, {{ replacement }})
{%- endmacro %}

{% macro snowflake__outstage_joined_text(expression, separator, order_by) -%}
    listagg({{ expression }}, {{ separator }}) within group (order by {{ order_by }})
{%- endmacro %}

{% macro snowflake__outstage_edit_distance(left, right) -%} editdistance({{ left }}, {{ right }}) {%- endmacro %}
