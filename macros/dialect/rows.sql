{#
    A 64-bit hash of one row's described columns. Stored fingerprints are sums of it. It tells apart even values that
    compare equal, such as 0.0 and -0.0, or a and A under a collation.
#}
{% macro row_hash(columns, alias=none) %}
    {{ return(outstage.dialect("row_hash")(columns, alias ~ "." if alias else "")) }}
{% endmacro %}

{# The names, in lowercase, that no table's column may have, even in quotes. #}
{% macro barred_column_names() %} {{ return(outstage.dialect("barred_column_names")()) }} {% endmacro %}

{#
    How to number the rows of `source`, as two selects. `write` gives `columns`, to be stored in a table, and `read`
    takes that table's name in place of {} and gives them with row_position, from 1, and row_rank.

    Sorted by rank and then position, the rows follow `order` ([column, direction] pairs) and then scan order. With
    `must_sort` the position alone gives that order.
#}
{% macro numbering(source, columns, order, must_sort) %}
    {{ return(outstage.dialect("numbering")(source, columns, order, must_sort)) }}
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
