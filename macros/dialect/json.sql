{# A described column of any accepted type, as JSON text. #}
{% macro column_json_text(column) %}
    {% if column.kind != "object" %} {{ return(column.sql) }} {% endif %}
    {{ return(outstage.dialect("object_column_text")(column.sql, column.data_type | upper)) }}
{% endmacro %}

{% macro json_text(expression) %} {{ return(outstage.dialect("json_text")(expression)) }} {% endmacro %}

{# Whether equal objects from parsed_dimensions are sure to have the same json_text. #}
{% macro has_sorted_keys() %} {{ return(outstage.dialect("has_sorted_keys")()) }} {% endmacro %}

{% macro parsed_json(expression) %} {{ return(outstage.dialect("parsed_json")(expression)) }} {% endmacro %}

{# Text as a quoted, escaped JSON string. #}
{% macro json_string(expression) %} {{ return(outstage.dialect("json_string")(expression)) }} {% endmacro %}

{# An object from {key: expression}. It keeps keys whose value is null. #}
{% macro json_object(expressions) %}
    {% set pairs = zip(expressions, expressions.values()) | map("join", "', ") | join(", '") %}
    {{ return(outstage.dialect("json_object")("'" ~ pairs)) }}
{% endmacro %}

{% macro json_array_agg(expression, order_by) %}
    {{ return(outstage.dialect("json_array_agg")(expression, order_by)) }}
{% endmacro %}

{# The integer at a path such as [0].a.b; null where there is none. #}
{% macro json_integer(expression, path) %}
    {{ return(outstage.dialect("json_integer")(expression, path)) }}
{% endmacro %}

{# The text under a key, which may hold any character. #}
{% macro object_value(expression, key) %} {{ return(outstage.dialect("object_value")(expression, key)) }} {% endmacro %}

{# A select of one row for each key of an object of strings: the columns in `keep`, entry_key and entry_value. #}
{% macro object_entries(source, column, keep=[]) %}
    {{ return(outstage.dialect("object_entries")(source, column, keep)) }}
{% endmacro %}

{# A select of the rows in a JSON array of arrays. Its columns are text, and have the given names. #}
{% macro json_rows(json, names) %}
    {{ return(outstage.dialect("json_rows")(outstage.literal(json), names)) }}
{% endmacro %}

{#
    A select that parses each row of `source` (set_id and the four raw_<column> JSON texts). It gives set_id,
    entries_text (the sorted entries of the ID format), and for each of `columns` its object of strings,
    <column>_is_object and <column>_repeated_key.
#}
{% macro parsed_dimensions(source, columns) %}
    {{ return(outstage.dialect("parsed_dimensions")(source, columns)) }}
{% endmacro %}
