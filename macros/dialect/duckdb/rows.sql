{% macro duckdb__outstage_is_finite(expression) -%} isfinite({{ expression }}) {%- endmacro %}

{% macro duckdb__outstage_row_hash(columns, qualifier) %}
    {% set plain_types = (
        "VARCHAR|JSON|BOOLEAN|DATE|TIMESTAMP[ A-Z_]*|DOUBLE|FLOAT|U?(TINY|SMALL|BIG)?INT(EGER)?|DECIMAL\\((1[0-8]|\\d),\\d+\\)"
    ) %}
    {% set values = [] %}
    {% for column in columns %}
        {% set value = qualifier ~ column.sql %}
        {# Other types are hashed as text: [] has the hash of null, and a 128-bit -1 the hash of 0. #}
        {% set is_plain = modules.re.fullmatch(plain_types, column.data_type | upper) %}
        {% do values.append(value if is_plain else "cast(" ~ value ~ " as varchar)") %}
    {% endfor %}
    {# Hashed twice: the last column is folded in by XOR alone, and a sum of such hashes can cancel. #}
    {{ return("hash(hash(" ~ (values | join(", ") or "0") ~ "))") }}
{% endmacro %}

{# Numbering or sorting would take one thread and most of the read's time, so the stored row's ID is its position. #}
{% macro duckdb__outstage_numbering(source, columns, order, must_sort) %}
    {% if order and must_sort %}
        {{ return(outstage.sorted_numbering(source, columns, order, "row_number() over ()")) }}
    {% endif %}
    {% set write %}
        select
            {% if order %}
                create_sort_key(
                    {% for column, direction in order %}
                        source_rows.{{ column }}, '{{ direction }}'{{ "," if not loop.last }}
                    {% endfor %}
                )
            {% else %} 0
            {% endif %} as row_rank,
            {{ columns }}
        from {{ source }} as source_rows
    {% endset %}
    {{ return({"write": write, "read": "select rowid + 1 as row_position, * from {}"}) }}
{% endmacro %}
