{#
    The MD5 of the row's sort key, which holds every byte of each value and knows no collation. DuckDB's own hash()
    gives {"qty":1,"bin":1} and {"qty":8,"bin":4} one value.
#}
{% macro duckdb__outstage_row_hash(columns, qualifier) %}
    {# Without some text, a short key would be an integer. #}
    {% set values = ["''"] %}
    {% for column in columns %}
        {% set value, data_type = qualifier ~ column.sql, column.data_type | upper %}
        {# Storing a VARIANT reorders its keys, and casting to one drops a UNION's tag. #}
        {% if modules.re.search("\\bVARIANT\\b", data_type) %}
            {% do values.append("variant_normalize(cast(" ~ value ~ " as variant))") %}
            {% if "UNION(" in data_type %} {% do values.append("to_json(" ~ value ~ ")") %} {% endif %}
        {% else %} {% do values.append(value) %}
        {% endif %}
        {# A sort key lacks only the sign of a zero. #}
        {% if data_type in ("FLOAT", "DOUBLE") %} {% do values.append("{0} = 0 and signbit({0})".format(value)) %}
        {% elif modules.re.search("\\b(FLOAT|DOUBLE)\\b", data_type) %}
            {% do values.append("cast(" ~ value ~ " as varchar)") %}
        {% endif %}
    {% endfor %}
    {% set order = ", 'asc nulls last'" %}
    {{ return("md5_number_lower(create_sort_key(" ~ values | join(order ~ ", ") ~ order ~ "))") }}
{% endmacro %}

{# Numbering would take one thread and most of the read's time, so the stored row's ID is its position. #}
{% macro duckdb__outstage_numbering() %}
    {{ return({"column": "", "read": "select rowid + 1 as row_position, * from {}"}) }}
{% endmacro %}

{# A plain cast would make the 32-bit 19.99 into 19.989999771118164. #}
{% macro duckdb__outstage_as_double(column) -%}
    cast({{ "cast({} as varchar)".format(column.sql) if column.data_type == "FLOAT" else column.sql }} as double)
{%- endmacro %}
