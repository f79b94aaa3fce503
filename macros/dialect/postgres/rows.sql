{# A row's text tells null from '', and 0 from -0. Only a zoned time's would depend on the session. #}
{% macro postgres__outstage_row_hash(columns, qualifier) %}
    {% set values = [] %}
    {% for column in columns %}
        {% do values.append(
            qualifier ~ column.sql ~ (" at time zone 'UTC'" if column.kind == "zoned_timestamp" else "")
        ) %}
    {% endfor %}
    {{ return("hashtextextended(cast(row(" ~ values | join(", ") ~ ') as text) collate "C", 0)') }}
{% endmacro %}

{% macro postgres__outstage_quick_hash(expression) -%} hash_record_extended(row({{ expression }}), 0) {%- endmacro %}

{# NaN sorts above infinity, so this excludes it too. #}
{% macro postgres__outstage_is_finite(expression) -%} abs({{ expression }}) < 'infinity' {%- endmacro %}

{# A plain cast would make the 32-bit 19.99 into 19.989999771118164. #}
{% macro postgres__outstage_as_double(column) -%}
    cast({{ "cast({} as text)".format(column.sql) if column.data_type == "real" else column.sql }} as double precision)
{%- endmacro %}

{% macro postgres__outstage_once(source) %}
    {{ return("(with once as materialized (select * from " ~ source ~ " as source) select * from once)") }}
{% endmacro %}
