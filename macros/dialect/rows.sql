{#
    A 64-bit hash of one row's described columns. Stored fingerprints are sums of it. It tells apart even values that
    compare equal, such as 0.0 and -0.0, or a and A under a collation.
#}
{% macro row_hash(columns, alias=none) %}
    {{ return(adapter.dispatch("outstage_row_hash", "outstage")(columns, alias ~ "." if alias else "")) }}
{% endmacro %}
{% macro default__outstage_row_hash() %} {{ outstage.unknown_engine(varargs) }} {% endmacro %}

{#
    How to number the rows of `source`, as two selects. `write` gives `columns`, to be stored in a table, and `read`
    takes that table's name in place of {} and gives them with row_position, from 1, and row_rank.

    Sorted by rank and then position, the rows follow `order` ([column, direction] pairs) and then scan order.
#}
{% macro numbering(source, columns, order) %}
    {{ return(adapter.dispatch("outstage_numbering", "outstage")(source, columns, order)) }}
{% endmacro %}
{% macro default__outstage_numbering(source, columns, order) %}
    {{ return(outstage.sorted_numbering(source, columns, order, "row_number() over ()")) }}
{% endmacro %}

{# The numbering that works on any engine, given its expression for a row's place in the scan. #}
{% macro sorted_numbering(source, columns, order, scan_position) %}
    {% set write %}
        select
            {% if order %}
                row_number() over (
                    order by scanned.{{ order | map("join", " ") | join(", scanned.") }}, outstage_position
                )
            {% else %} outstage_position
            {% endif %} as row_position,
            0 as row_rank,
            {{ columns }}
        from (select *, {{ scan_position }} as outstage_position from {{ source }} as source_rows) as scanned
    {% endset %}
    {{ return({"write": write, "read": "select * from {}"}) }}
{% endmacro %}
