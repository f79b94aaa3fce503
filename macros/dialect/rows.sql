{#
    A 64-bit hash of one row's described columns. Stored fingerprints are sums of it. It tells apart even values that
    compare equal, such as 0.0 and -0.0, or a and A under a collation.
#}
{% macro row_hash(columns, alias=none) %}
    {{ return(adapter.dispatch("outstage_row_hash", "outstage")(columns, alias ~ "." if alias else "")) }}
{% endmacro %}
{% macro default__outstage_row_hash() %} {{ outstage.unknown_engine(varargs) }} {% endmacro %}

{#
    How to number rows from 1 in the order of their scan. `column` follows the select list that is stored in a table,
    and `read` takes that table's name in place of {}. Together they give a further column, row_position.
#}
{% macro numbering() %} {{ return(adapter.dispatch("outstage_numbering", "outstage")()) }} {% endmacro %}
{% macro default__outstage_numbering() %}
    {{ return({"column": ", row_number() over () as row_position", "read": "select * from {}"}) }}
{% endmacro %}

{# Totals that are joined to every row, as a source that is not worked out again for each. #}
{% macro once(source) %} {{ return(adapter.dispatch("outstage_once", "outstage")(source)) }} {% endmacro %}
{% macro default__outstage_once(source) %} {{ return(source) }} {% endmacro %}
